import { byId, element } from "../../view/dom.ts";
import type { Game } from "./game.ts";
import { actionKeys, HELD_KEYS } from "./key-map.ts";
import { isPrompting } from "./prompt.ts";
import { pageState } from "./screens.ts";
import { words } from "./words.ts";

/** What is printed on each key, by its code. */
type Layout = ReadonlyMap<string, string>;

function heldKeys({ timeline, isCounted }: Game): { keys: string[]; text: string }[] {
  const riding = [
    { keys: ["↑", "KeyW"], text: words.pedal },
    { keys: ["↓", "KeyS", "Space"], text: words.brake },
    { keys: ["←", "→", "KeyA", "KeyD"], text: words.steer },
    { keys: ["↑", "↓"], text: words.backUp },
  ];
  const replay = [
    { keys: ["←", "→"], text: "Skip 5 s" },
    { keys: ["Comma", "Period"], text: "Step by 0.1 s" },
  ];
  const cameras = [
    { keys: [words.mouseDrag, words.mouseWheel], text: words.lookAround },
    { keys: ["KeyW", "KeyA", "KeyS", "KeyD"], text: words.moveCamera },
  ];
  const shoulder = { keys: ["KeyQ", "KeyE"], text: words.lookBack };
  return [...(timeline.isShown ? replay : riding), shoulder, ...(isCounted ? [] : cameras)];
}

function usualLabels(): Layout {
  return new Map(Object.entries({ Escape: "Esc", Comma: ",", Period: ".", Space: words.spaceKey }));
}

/** Only some browsers tell. */
async function readLayout(): Promise<Layout | undefined> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap?(): Promise<Layout> } };
  return keyboard?.getLayoutMap?.().catch(() => undefined);
}

function fillKeyList(game: Game, layout?: Layout): void {
  const label = (key: string): string =>
    layout?.get(key)?.toUpperCase() ?? usualLabels().get(key) ?? key.replace("Key", "");
  const taken = [...HELD_KEYS].filter((code) => code.startsWith("Key")).map(label);
  const actions = actionKeys(game).map(({ keys, text }) => ({
    keys: keys.filter((key) => !taken.includes(key)),
    text,
  }));
  const entries = [...heldKeys(game), ...actions]
    .filter(({ keys }) => keys.length > 0)
    .flatMap(({ keys, text }) => [
      element("dt", {}, ...keys.map((key) => element("kbd", {}, label(key)))),
      element("dd", {}, text),
    ]);
  byId("keys")
    .querySelector("dl")
    ?.replaceChildren(...entries);
}

/** The list takes the keys, so no ride runs under it. It lifts only a pause of its own. */
function holdRideWhileOpen(dialog: HTMLDialogElement, game: Game): void {
  let state = pageState();
  let isOwnPause = state === "riding";
  if (isOwnPause) game.setPaused(true);
  const watch = new MutationObserver(() => {
    // Somebody else has resumed the ride or moved on.
    if (isPrompting() || (pageState() !== state && pageState() !== "paused")) {
      isOwnPause = false;
      dialog.close();
    }
    state = pageState();
    if (dialog.open) return;
    watch.disconnect();
    if (isOwnPause) game.setPaused(false);
  });
  watch.observe(document.body, { subtree: true, attributeFilter: ["data-state", "hidden", "open"] });
}

export function isKeyListOpen(): boolean {
  return byId<HTMLDialogElement>("keys").open;
}

export function toggleKeyList(game: Game): void {
  const dialog = byId<HTMLDialogElement>("keys");
  if (dialog.open) {
    dialog.close();
    return;
  }
  fillKeyList(game);
  void readLayout().then((layout) => fillKeyList(game, layout));
  dialog.showModal();
  // The focus has gone to the button at its end.
  dialog.scrollTop = 0;
  holdRideWhileOpen(dialog, game);
}
