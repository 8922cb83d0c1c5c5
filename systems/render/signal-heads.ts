import { defineRenderSystem } from "../../src/view/world.ts";

/** Keeps the signal heads showing what the lights showed at the time on screen. */
export const signalHeads = defineRenderSystem("signal-heads", ({ feed, surroundings }) => {
  const pair = feed.playback.pair();
  if (pair) surroundings.showSignals((pair.share < 1 ? pair.earlier : pair.later).signals, feed.playback.time);
});
