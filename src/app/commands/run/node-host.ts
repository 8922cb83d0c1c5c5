import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { basename } from "pathe";
import { InputError, messageOf } from "../../../base/files/input-error.ts";
import { isScenarioFile } from "../../../load/scenario/load.ts";
import { fillingTime } from "../../../load/scenario/warm-up.ts";
import { TIME_IS_UP } from "../../../model/events.ts";
import type { Menu, RideChoice } from "../../../model/frames/messages.ts";
import { QUIT } from "../../../model/frames/ride-ends.ts";
import type { Scenario } from "../../../model/scenario/scenario.ts";
import { emptyBicycleMemory } from "../../../sim/bicycle/real-bicycle.ts";
import type { LslLink } from "../../node/lsl/link.ts";
import { openRide } from "../../node/open-ride.ts";
import { loadForCommand } from "../../node/process/arguments.ts";
import { namedCalibration } from "../../node/process/calibration-option.ts";
import { optimiseLessAtStart } from "../../node/process/compiler.ts";
import { diskFiles, locateScenario } from "../../node/process/disk-files.ts";
import { FileWatcher } from "../../node/process/file-watcher.ts";
import { nodeClock } from "../../node/process/node-clock.ts";
import { onInterrupt } from "../../node/process/signals.ts";
import { eviOf } from "../../node/process/vce-options.ts";
import { openInBrowser, serveGame } from "../../node/web/game-server.ts";
import type { WebServer } from "../../node/web/web-server.ts";
import { Audience } from "../../ride/audience.ts";
import { bundledMenu, DEFAULT_SCENARIO, findBundled } from "../../ride/bundled.ts";
import { MenuHost, type RideMaker } from "../../ride/menu-host.ts";
import { type RideEnd, riddenEnd } from "../../ride/ride.ts";
import type { RunFlags } from "./flags.ts";

const OWN_FILES = "Your files";
const PAGE_PATIENCE_MS = 150;

function printError(error: unknown): void {
  console.error(`Error: ${messageOf(error)}`);
}

function offerWarmUp(scenario: Scenario): void {
  const seconds = fillingTime(scenario);
  if (seconds > 0) console.error(`The streets are empty at the start. --warm-up ${seconds} lets them fill first.`);
}

function menuOf(scenario: string, preset: Partial<RideChoice>, flags: RunFlags): Menu {
  const own = findBundled(scenario) ? [] : [{ id: scenario, title: basename(scenario), description: OWN_FILES }];
  return { scenarios: [...own, ...bundledMenu()], preset, sockets: true, evi: eviOf(flags) };
}

function rideMaker(menu: Menu, named: string, flags: RunFlags, watcher: FileWatcher, lsl: LslLink): RideMaker {
  const bicycleMemory = emptyBicycleMemory();
  return {
    async load({ scenario: id, seed, warmUp, vehicle, egoName }) {
      // A page may only choose from the menu: it never names a file.
      const entry = menu.scenarios.find((listed) => listed.id === id);
      if (!entry) throw new InputError(`"${id}" is not in the menu`);
      const { files } = locateScenario(id);
      if (files !== diskFiles) watcher.forget();
      const scenario = await loadForCommand(
        id,
        { seed, warmUp, plugin: flags.plugin, ...(id === named && { set: flags.set, leftHand: flags.leftHand }) },
        { vehicle, egoName, files: flags.watch && files === diskFiles ? watcher.watching(files) : files },
      );
      if (warmUp === undefined && !isScenarioFile(scenario.origin.request.entry) && !menu.preset.evi)
        offerWarmUp(scenario);
      Object.assign(entry, { title: scenario.name, description: scenario.description ?? OWN_FILES });
      return scenario;
    },
    open(scenario, choice, rideNumber) {
      const settings = { rider: true, autopilot: Boolean(flags.autopilot), viewed: !flags.headless };
      const end = flags.duration === undefined ? riddenEnd(scenario) : scenario.begin + flags.duration;
      return openRide(
        scenario,
        { settings, end },
        { flags, choice, listen: flags.listen, servesRobots: true, rideNumber, bicycleMemory, lsl },
      );
    },
  };
}

/** The `run` command, from loading to the last closed socket. */
export async function runNodeHost(
  preset: Partial<RideChoice>,
  flags: RunFlags,
  lsl: LslLink,
  servesOnlyPage: boolean,
): Promise<void> {
  const { scenario = DEFAULT_SCENARIO } = preset;
  const menu = menuOf(scenario, preset, flags);
  const audience = new Audience({ type: "hello", menu, hasMenu: true, calibration: await namedCalibration(flags) });
  let quit = (): void => {};
  const quitting = new Promise<void>((resolve) => {
    quit = resolve;
  });
  const ended = ({ reason, error }: RideEnd): void => {
    // With a page, the end of a scenario leads back to the menu.
    const wasLast = flags.headless && !flags.watch;
    if (error || wasLast || reason === QUIT || (reason === TIME_IS_UP && flags.duration !== undefined)) quit();
  };
  const watcher = new FileWatcher(() => host.reload().then(() => console.error("Loaded again."), printError));
  const host: MenuHost = new MenuHost(audience, nodeClock, {
    ...rideMaker(menu, scenario, flags, watcher, lsl),
    ended,
  });

  const forgetSignals = onInterrupt(quit);
  let server: WebServer | undefined;
  let end: RideEnd | undefined;
  try {
    // A page that comes early must not choose a ride before the first is prepared.
    audience.send({ type: "loading", name: scenario });
    if (!flags.headless) server = await serveGame(audience, { port: flags.port, listen: flags.listen });
    if (server) optimiseLessAtStart();
    const sayReady = (): void => console.log(server ? `Ready: ${server.urlOf("/")}` : "Ready");
    if (servesOnlyPage) sayReady();
    const page = flags.open ? server?.urlOf("/") : undefined;
    // A browser starts while the world is built, unless it might be left with a command that refused the user's files.
    const opensEarly = findBundled(scenario) !== undefined && !flags.set && !flags.plugin && !flags.leftHand;
    if (page && opensEarly) await openInBrowser(page);
    const skipsMenu = Boolean(flags.headless || flags.skipMenu);
    await host.prepare(
      // What the menu will ask for, unless it is changed.
      { warmUp: skipsMenu || preset.evi ? undefined : "auto", ...preset, scenario },
      {
        skipsMenu,
        waitsForView: page !== undefined,
        // Building the map blocks the server. A browser that is quick to ask gets its page first, and both then work at once.
        after: servesOnlyPage ? Promise.race([server?.pageSent, setTimeout(PAGE_PATIENCE_MS)]) : undefined,
        onBrokenFiles: flags.watch && existsSync(scenario) ? printError : undefined,
      },
    );
    if (!servesOnlyPage) sayReady();
    if (page && !opensEarly) await openInBrowser(page);
    await quitting;
  } finally {
    end = await host.close(QUIT);
    watcher.forget();
    await server?.close();
    forgetSignals();
  }
  if (end?.error) throw end.error;
}
