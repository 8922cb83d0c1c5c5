import { defineRenderSystem } from "../../src/view/world.ts";

/** Keeps the signal heads showing what the lights showed at the time on screen. */
export const signalHeads = defineRenderSystem("signal-heads", ({ feed, surroundings }) => {
  const { signals, playback } = feed;
  if (signals) surroundings.showSignals(signals, playback.time);
});
