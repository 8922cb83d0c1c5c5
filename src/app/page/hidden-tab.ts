import type { Game } from "./game.ts";

/** Tells the host whether this page is in sight, so that a person's ride does not roll on unseen. */
export function reportVisibility(game: Game): void {
  // A page is also hidden as it unloads, and a ride outlives a reload.
  let isLeaving = false;
  const report = (): void => {
    const hidden = document.hidden && !game.display.renderer?.xr.getSession();
    if (!isLeaving) game.send({ type: "visibility", hidden });
  };
  addEventListener("pagehide", () => {
    isLeaving = true;
  });
  addEventListener("pageshow", () => {
    isLeaving = false;
  });
  document.addEventListener("visibilitychange", report);
  // A new connection takes the page to be in sight.
  game.onGreeted = () => document.hidden && report();
}
