import "./base.css";
import "./screens.css";
import "./ride.css";
import "./timeline.css";
import "./prompt.css";
import "./devices.css";
import { byId, setText } from "../../view/dom.ts";
import type { Quality } from "../../view/stage.ts";
import { createViewer } from "../../view/viewer.ts";
import { listenToButtons } from "./actions.ts";
import { Controls } from "./controls.ts";
import { embeddedHost } from "./embedded.ts";
import { listenForFiles } from "./files.ts";
import { Game } from "./game.ts";
import { offerHeadset } from "./headset.ts";
import { reportVisibility } from "./hidden-tab.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { readOptions } from "./options.ts";
import { listenToPointer } from "./pointer.ts";
import { createProbe } from "./probe.ts";
import { RideWithDevices } from "./ride-with-devices.ts";
import { applySettings, rememberedSettings, rememberSetting, setting } from "./settings.ts";
import { connectAndRelay, connectSideScreen } from "./side-screens.ts";
import { listenToTouch } from "./touch.ts";
import { words } from "./words.ts";

/** The settings for picture and sound take effect at once, also during a ride. */
function listenToSettings({ options, viewer, display }: Game): void {
  // Pages opened from files may share one memory, and another's settings are no part of a participant's ride.
  const { game, study } = embeddedHost();
  const isParticipants = Boolean(game ?? study);
  const applySliders = (): void => {
    viewer.fieldOfView = Number(setting("fieldOfView"));
    viewer.volume = Number(setting("volume"));
    setText(byId("field-of-view"), `${viewer.fieldOfView}°`);
  };
  const applyQuality = (): void => display.setQuality(setting("quality") as Quality | "auto");
  if (!isParticipants) applySettings(rememberedSettings());
  applySettings({ quality: options.quality, fieldOfView: options.fieldOfView });
  applySliders();
  applyQuality();
  byId("comfort").oninput = applySliders;
  addEventListener("change", ({ target }) => {
    const { name } = target as HTMLInputElement;
    if (name && !isParticipants && (target as Element).closest("#ride-form, #comfort")) rememberSetting(name);
    if (name === "quality") applyQuality();
  });
}

function listenToMenu(game: Game): void {
  byId("ride-form").onsubmit = (event) => {
    event.preventDefault();
    game.startFromMenu();
  };
  // A field that is refused must be in sight.
  byId("evi").addEventListener("invalid", () => byId("evi").setAttribute("open", ""), true);
  listenForFiles(
    () => game.hasChoices,
    (reading) =>
      reading.then(
        (files) => game.startFromMenu(files),
        (error) => game.fail(error),
      ),
  );
}

function startPage(): void {
  const options = readOptions(location.search);
  const isSideScreen = options.yaw !== undefined;
  const viewer = createViewer({
    camera: options.camera ?? "rider",
    sideYaw: options.yaw,
    testPatch: options.testPatch,
    words,
  });
  const game = new Game(options, viewer, isSideScreen ? connectSideScreen : connectAndRelay);
  const controls = new Controls(game);
  game.onRideShown = () => controls.greetRide();
  document.body.classList.toggle("side-screen", isSideScreen);
  listenToSettings(game);
  listenToMenu(game);
  listenToButtons(game);
  listenToKeyboard(game, controls);
  listenToPointer(viewer);
  listenToTouch(game, controls);
  if (!isSideScreen) {
    const devices = new RideWithDevices(game, controls);
    game.onHeard = (message) => devices.hear(message);
    reportVisibility(game);
  }
  void offerHeadset();
  game.display.prepare();
  Object.assign(window, { kerbside: createProbe(game.display) });
}

// Under a debugger or a test's driver, a socket notes who opened it. With this whole script on the stack that takes 0.2 s.
queueMicrotask(startPage);
