import { Command } from "commander";
import { InputError } from "../../base/files/input-error.ts";
import { sceneOf } from "../../model/frames/scene.ts";
import { openRecording } from "../node/features/recording/open.ts";
import { printWarnings } from "../node/process/arguments.ts";
import { nodeClock } from "../node/process/node-clock.ts";
import { type ServeFlags, serveOptions } from "../node/process/serve-options.ts";
import { onInterrupt } from "../node/process/signals.ts";
import { openInBrowser, serveGame } from "../node/web/game-server.ts";
import { guidedAudience } from "../ride/guided-audience.ts";
import { ReplayHost } from "../ride/replay-host.ts";
import { replayMarks } from "../ride/replay-marks.ts";

async function replay(path: string, { port, listen, open }: ServeFlags): Promise<void> {
  const recording = await openRecording(path);
  if (recording.duration === 0) throw new InputError("ends before its first sample", { file: path });
  if (!recording.complete) printWarnings([`${path} is incomplete: what is whole ends after ${recording.duration} s`]);
  const audience = guidedAudience();
  const scene = sceneOf(await recording.scenario(), recording.header);
  const host = new ReplayHost(recording, scene, await replayMarks(recording, scene.network), audience, nodeClock);
  const server = await serveGame(audience, { port, listen });
  const forgetSignals = onInterrupt(() => host.close());
  try {
    console.log(`Ready: ${server.urlOf("/")}`);
    if (open) void openInBrowser(server.urlOf("/"));
    await host.play();
  } finally {
    forgetSignals();
    await server.close();
  }
}

export function replayCommand(): Command {
  const command = new Command("replay")
    .description("open a recording in the viewer")
    .argument("<recording>", "a file written by --record, by a study or by the page")
    .action(replay);
  for (const option of serveOptions()) command.addOption(option);
  return command;
}
