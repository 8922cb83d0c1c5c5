import type { Action } from "./actions.ts";
import type { Game } from "./game.ts";

/** These go by their place on the keyboard, so that WASD is the same four keys in every layout. Others go by letter. */
export const HELD_KEYS = new Set(
  "ArrowUp ArrowDown ArrowLeft ArrowRight KeyW KeyS KeyA KeyD KeyQ KeyE Space".split(" "),
);

export interface ActionKey {
  keys: string[];
  action: Action;
  text: string;
}

/** The keys that do something in what the page now shows. */
export function actionKeys({ timeline, display }: Game): ActionKey[] {
  const isReplay = timeline.isShown;
  const all: (ActionKey | false)[] = [
    { keys: isReplay ? ["Space", "P", "Escape"] : ["P", "Escape"], action: "pause", text: "Pause" },
    !isReplay && { keys: ["B"], action: "bell", text: "Bell or horn" },
    !isReplay && !display.scene?.isCounted && { keys: ["R"], action: "reset", text: "Back to the start" },
    { keys: ["C"], action: "camera", text: "Next camera" },
    { keys: ["M"], action: "minimap", text: "Minimap" },
    { keys: ["F"], action: "fullScreen", text: "Full screen" },
    { keys: ["G"], action: "debug", text: "Debug layer" },
    { keys: ["T"], action: "profiler", text: "Profiler" },
    { keys: ["H", "?"], action: "keys", text: "This list" },
  ];
  return all.filter((one) => one !== false);
}

function nameOf({ key, code }: KeyboardEvent): string | undefined {
  if (code === "Space") return code;
  // Whatever letter a layout puts on a key that rides, that key does nothing else.
  if (HELD_KEYS.has(code)) return undefined;
  // A layout for another script has none of the letters, so its keys go by place.
  return /^(?!\p{Script=Latin})[\p{L}\p{M}]$/u.test(key) ? code.replace("Key", "") : key;
}

export function actionFor(event: KeyboardEvent, game: Game): Action | undefined {
  const name = nameOf(event)?.toLowerCase();
  return actionKeys(game).find(({ keys }) => keys.some((one) => one.toLowerCase() === name))?.action;
}
