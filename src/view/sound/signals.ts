const sine = (hertz: number, time: number): number => Math.sin(2 * Math.PI * hertz * time);

/** 1 between two times, with soft edges. */
function gate(time: number, from: number, to: number): number {
  return Math.max(0, Math.min(1, (time - from) / 0.008, (to - time) / 0.02));
}

/** A small dome rings in a few partials that are no harmonics, the lowest split in two so that it beats. */
function strike(time: number): number {
  if (time < 0) return 0;
  const partials = sine(2350, time) + 0.7 * sine(2362, time) + 0.5 * sine(5900, time) * Math.exp(-6 * time);
  return 0.16 * partials * Math.exp(-4 * time);
}

/** Short sounds, each as its length in seconds and its wave. */
export const SIGNAL_SOUNDS = {
  bell: [1.6, (time) => strike(time) + strike(time - 0.13)],
  horn: [0.5, (time) => 0.14 * gate(time, 0, 0.5) * (Math.tanh(4 * sine(410, time)) + Math.tanh(4 * sine(505, time)))],
  warning: [0.6, (time) => 0.35 * sine(1175, time) * gate(time % 0.2, 0, 0.13)],
  collision: [0.5, (time) => 0.6 * Math.exp(-12 * time) * (sine(65, time) + 0.4 * sine(431, time) * sine(1733, time))],
} satisfies Record<string, [number, (time: number) => number]>;

export type SignalSound = keyof typeof SIGNAL_SOUNDS;
