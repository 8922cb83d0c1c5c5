import type { Status } from "../../simulation/events.ts";
import { byId, element, setText } from "../../view/dom.ts";
import { statusItems } from "../../view/hud/status-list.ts";

export type PageState = "menu" | "loading" | "riding" | "paused" | "error";

const SCREENS: Partial<Record<PageState, string>> = {
  menu: "menu",
  loading: "loading",
  paused: "pause",
  error: "error",
};

export function pageState(): PageState {
  return document.body.dataset.state as PageState;
}

function focusFirstButton(screen: HTMLElement): void {
  const candidates = screen.querySelectorAll<HTMLElement>("#scenarios :checked, button");
  [...candidates].find((candidate) => candidate.offsetParent)?.focus({ preventScroll: true });
}

/** With `bare`, the state's panel stays away, as when a replay is paused to look closely. */
export function showState(state: PageState, bare = false): void {
  document.body.dataset.state = state;
  byId(state === "menu" ? "menu-comfort" : "pause-comfort").append(byId("comfort"));
  for (const id of Object.values(SCREENS)) {
    const screen = byId(id);
    const wasHidden = screen.hidden;
    screen.hidden = bare || id !== SCREENS[state];
    if (wasHidden && !screen.hidden && byId("prompt").hidden) focusFirstButton(screen);
  }
}

export function showLoading(text: string): void {
  setText(byId("loading-text"), text);
  showState("loading");
}

export function showError(message: string): void {
  setText(byId("error-message"), message);
  showState("error");
}

/** Sets the pause panel up for a ride that can go on or, with a reason, for one that has ended. */
export function preparePause(endReason: string | undefined): void {
  const ended = endReason !== undefined;
  setText(byId("pause-title"), ended ? "The ride is over" : "Paused");
  setText(byId("pause-reason"), endReason ? endReason[0].toUpperCase() + endReason.slice(1) : "");
  byId("resume").hidden = byId("reset").hidden = ended;
  byId("again").hidden = !ended;
  if (!byId("pause").hidden) focusFirstButton(byId("pause"));
}

/** A fault that leaves the ride going, or none. */
export function showBanner(message: string | undefined): void {
  Object.assign(byId("banner"), { textContent: message ?? "", hidden: message === undefined });
}

export function showWarnings(warnings: string[]): void {
  const details = byId("warnings");
  const [summary, list] = details.children;
  details.hidden = warnings.length === 0;
  setText(summary, `${warnings.length} ${warnings.length === 1 ? "warning" : "warnings"} about this scenario`);
  list.replaceChildren(...warnings.map((warning) => element("li", {}, warning)));
}

/** For the screens that hide the HUD. */
export function showStatuses(statuses: Record<string, Status>): void {
  for (const list of document.querySelectorAll(".screen .statuses")) list.replaceChildren(...statusItems(statuses));
}

export function offerDownload(offered: boolean): void {
  for (const button of document.querySelectorAll<HTMLElement>('[data-action="download"]')) button.hidden = !offered;
}
