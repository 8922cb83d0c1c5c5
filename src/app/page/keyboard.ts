import { byId, element } from "../../view/dom.ts";
import { ACTIONS, type Action } from "./actions.ts";
import type { Controls } from "./controls.ts";
import type { Game } from "./game.ts";
import { isPrompting } from "./prompt.ts";
import { pageState } from "./screens.ts";

// Held keys go by their place on the keyboard, so that WASD is the same four keys in every layout. Others go by letter.
const HELD_KEYS = new Set("ArrowUp ArrowDown ArrowLeft ArrowRight KeyW KeyS KeyA KeyD KeyQ KeyE Space".split(" "));

const ACTION_KEYS: { keys: string[]; action: Action; text: string }[] = [
  { keys: ["B"], action: "bell", text: "Bell or horn" },
  { keys: ["C"], action: "camera", text: "Next camera" },
  { keys: ["M"], action: "minimap", text: "Minimap" },
  { keys: ["R"], action: "reset", text: "Back to the start" },
  { keys: ["P", "Escape"], action: "pause", text: "Pause" },
  { keys: ["F"], action: "fullScreen", text: "Full screen" },
  { keys: ["G"], action: "debug", text: "Debug layer" },
  { keys: ["T"], action: "profiler", text: "Profiler" },
  { keys: ["H", "?"], action: "keys", text: "This list" },
];

const OTHER_KEYS = [
  { keys: ["↑", "W"], text: "Pedal or accelerate" },
  { keys: ["↓", "S", "Space"], text: "Brake" },
  { keys: ["←", "→", "A", "D"], text: "Steer" },
  { keys: ["↑", "↓"], text: "Both, when standing: back up" },
  { keys: ["Q", "E"], text: "Look over the shoulder" },
  { keys: ["Drag", "Wheel"], text: "Look around, zoom" },
  { keys: ["W", "A", "S", "D"], text: "Move the free camera" },
];

/** Seconds that a key skips in a replay. */
const REPLAY_SKIPS = new Map([
  ["ArrowLeft", -5],
  ["ArrowRight", 5],
  ["Comma", -0.1],
  ["Period", 0.1],
]);

function fillKeyList(): void {
  const entries = [...OTHER_KEYS, ...ACTION_KEYS].flatMap(({ keys, text }) => [
    element("dt", {}, ...keys.map((key) => element("kbd", {}, key === "Escape" ? "Esc" : key))),
    element("dd", {}, text),
  ]);
  byId("keys")
    .querySelector("dl")
    ?.replaceChildren(...entries);
}

function applyHeld(held: Set<string>, { viewer }: Game, controls: Controls): void {
  const down = (code: string): number => Number(held.has(code));
  const fliesCamera = viewer.camera === "free";
  const letter = (code: string): number => (fliesCamera ? 0 : down(code));
  viewer.move = fliesCamera
    ? { forward: down("KeyW") - down("KeyS"), left: down("KeyA") - down("KeyD") }
    : { forward: 0, left: 0 };
  controls.set("keyboard", {
    power: down("ArrowUp") || letter("KeyW"),
    brake: down("ArrowDown") || down("Space") || letter("KeyS"),
    steer: (down("ArrowLeft") || letter("KeyA")) - (down("ArrowRight") || letter("KeyD")),
    glance: down("KeyQ") - down("KeyE"),
  });
}

/** What a press does, other than being held. */
function commandFor({ key, code, repeat }: KeyboardEvent, game: Game): (() => void) | undefined {
  const action = ACTION_KEYS.find(({ keys }) => keys.some((one) => one.toLowerCase() === key.toLowerCase()))?.action;
  if (byId<HTMLDialogElement>("keys").open) return action === "keys" ? ACTIONS.keys : undefined;
  if (pageState() === "error" && key === "Escape" && game.hasMenu) return () => game.leave();
  if (isPrompting() || !["riding", "paused"].includes(pageState())) return undefined;
  const skip = game.timeline.isShown ? REPLAY_SKIPS.get(code) : undefined;
  if (skip) return () => game.timeline.skip(skip);
  const meant = game.timeline.isShown && code === "Space" ? "pause" : action;
  return meant && (() => repeat || ACTIONS[meant](game));
}

export function listenToKeyboard(game: Game, controls: Controls): void {
  const held = new Set<string>();
  fillKeyList();
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const command = commandFor(event, game);
    const isHeld = HELD_KEYS.has(event.code) && (game.isInControl || (pageState() === "loading" && !isPrompting()));
    if (command) command();
    else if (isHeld) held.add(event.code);
    else return;
    event.preventDefault();
    applyHeld(held, game, controls);
  });
  addEventListener("keyup", (event) => {
    // A brake key let go after the ride has ended must not press the button that has taken the focus.
    if (held.delete(event.code)) event.preventDefault();
    applyHeld(held, game, controls);
  });
  addEventListener("blur", () => {
    held.clear();
    applyHeld(held, game, controls);
  });
}
