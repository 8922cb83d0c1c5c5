import { randomStream } from "../../base/random.ts";
import { NEAR_DISTANCE, type VehicleSound } from "./acoustics.ts";

/** Seconds in which a parameter follows its target: long enough not to click. */
const GLIDE = 0.05;

export function glide(context: BaseAudioContext, parameter: AudioParam, value: number): void {
  if (Number.isFinite(value)) parameter.setTargetAtTime(value, context.currentTime, GLIDE);
}

export function synthesise(context: BaseAudioContext, seconds: number, wave: (time: number) => number): AudioBuffer {
  const { sampleRate } = context;
  const samples = new Float32Array(seconds * sampleRate).map((_, at) => wave(at / sampleRate));
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

export function noiseBuffer(context: BaseAudioContext): AudioBuffer {
  const random = randomStream(0, "noise");
  return synthesise(context, 3, () => 2 * random() - 1);
}

/** A looped buffer through a filter and a fader, which starts closed. */
export class Loop {
  readonly source: AudioBufferSourceNode;
  readonly filter: BiquadFilterNode;
  readonly fader: GainNode;

  constructor(output: AudioNode, buffer: AudioBuffer, filter: BiquadFilterOptions, startShare = 0) {
    const { context } = output;
    this.source = new AudioBufferSourceNode(context, { buffer, loop: true });
    this.filter = new BiquadFilterNode(context, filter);
    this.fader = new GainNode(context, { gain: 0 });
    this.source.connect(this.filter).connect(this.fader).connect(output);
    this.source.start(0, startShare * buffer.duration);
  }

  set(level: number, pitch: number, rate = 1): void {
    const { context } = this.fader;
    glide(context, this.fader.gain, level);
    glide(context, this.filter.frequency, pitch);
    glide(context, this.source.playbackRate, rate);
  }
}

/** Firings a second in `engineBuffer`. */
const ENGINE_PITCH = 40;

/** Firing pulses of slightly uneven strength, as no two of an engine's are alike. */
export function engineBuffer(context: BaseAudioContext): AudioBuffer {
  const random = randomStream(0, "engine");
  const strengths = Array.from({ length: 2 * ENGINE_PITCH }, () => 0.65 + 0.35 * random());
  return synthesise(context, 2, (time) => {
    const phase = (time * ENGINE_PITCH) % 1;
    const pulse = Math.sin(4 * Math.PI * phase) + 0.8 * (2 * random() - 1);
    return strengths[Math.floor(time * ENGINE_PITCH)] * Math.exp(-3 * phase) * pulse;
  });
}

/** The tyres and the engine of one vehicle, heard from where it is. */
export class VehicleVoice {
  /** Whose it is, or 0. */
  serial = 0;
  private readonly panner: PannerNode;
  private readonly tyres: Loop;
  private readonly engine: Loop;

  constructor(output: AudioNode, noise: AudioBuffer, engine: AudioBuffer, startShare: number) {
    // Only a head-related model tells a car behind from one ahead.
    this.panner = new PannerNode(output.context, {
      panningModel: "HRTF",
      refDistance: NEAR_DISTANCE,
      rolloffFactor: 0.8,
    });
    this.panner.connect(output);
    this.tyres = new Loop(this.panner, noise, { type: "bandpass", Q: 0.8 }, startShare);
    this.engine = new Loop(this.panner, engine, { type: "lowpass" }, startShare);
  }

  /** `place` is in the camera's frame, which is also the listener's: x right, y up, z back. */
  play(sound: VehicleSound, place: { x: number; y: number; z: number }): void {
    const { context, positionX, positionY, positionZ } = this.panner;
    glide(context, positionX, place.x);
    glide(context, positionY, place.y);
    glide(context, positionZ, place.z);
    this.tyres.set(sound.tyreLevel, sound.tyrePitch);
    this.engine.set(sound.engineLevel, 9 * sound.enginePitch, sound.enginePitch / ENGINE_PITCH);
  }

  release(): void {
    this.serial = 0;
    for (const { fader } of [this.tyres, this.engine]) glide(fader.context, fader.gain, 0);
  }
}
