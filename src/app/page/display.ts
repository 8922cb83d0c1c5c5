import { PerspectiveCamera, Scene as ThreeScene, Vector2, WebGLRenderer } from "three";
import { renderLoop } from "../../../systems/render/schedule.ts";
import { Profiler, type SystemTiming } from "../../base/ecs/profiler.ts";
import { Runner } from "../../base/ecs/runner.ts";
import { InputError } from "../../base/files/input-error.ts";
import type { Scene } from "../../model/frames/messages.ts";
import { byId } from "../../view/dom.ts";
import type { Feed } from "../../view/feed.ts";
import { HeadsetPanel, type PanelText } from "../../view/hud/headset-panel.ts";
import { hasPicture } from "../../view/opening/opening.ts";
import { lowerQuality, SlowFrameWatch } from "../../view/quality.ts";
import type { Quality, Stage } from "../../view/stage.ts";
import { createSurroundings, prepareSurroundings } from "../../view/surroundings/surroundings.ts";
import type { Viewer } from "../../view/viewer.ts";
import { createViewWorld, type ViewWorld } from "../../view/world.ts";

const MAX_PIXEL_RATIO: Record<Quality, number> = { low: 1, medium: 1.5, high: 2 };
/** Below `low`, slow frames are drawn at these shares of the window's width and height. */
const RESOLUTIONS = [1, 0.75, 0.5];
const PREPARING_SLICE_MS = 40;
const CONTEXT_PATIENCE_MS = 4000;

export interface DisplayListener {
  drawn(world: ViewWorld): void;
  /** What a headset shows while there is no scene. */
  panelText(): PanelText;
  failed(error: unknown): void;
}

function createRenderer(antialias: boolean): WebGLRenderer {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias, alpha: false, powerPreference: "high-performance" });
  if (!context) throw new InputError("This browser cannot draw the game: it has no WebGL 2, or has it switched off.");
  const renderer = new WebGLRenderer({ canvas, context, antialias });
  renderer.info.autoReset = false;
  renderer.xr.enabled = true;
  renderer.xr.setReferenceSpaceType("local");
  return renderer;
}

function drawsInSoftware(renderer: WebGLRenderer): boolean {
  const context = renderer.getContext();
  const names = context.getExtension("WEBGL_debug_renderer_info");
  return /swiftshader|llvmpipe|software|basic render/i.test(
    names ? context.getParameter(names.UNMASKED_RENDERER_WEBGL) : "",
  );
}

/** Owns the canvas, and runs the render loop over one scene at a time. */
export class Display {
  quality: Quality = "high";
  framesDrawn = 0;
  renderer: WebGLRenderer | undefined;

  private automatic = true;
  private resolution = 0;
  private antialias = false;
  private shown: { scene: Scene; feed: Feed } | undefined;
  private runner: Runner<ViewWorld> | undefined;
  private profiler: Profiler | undefined;
  private panel: HeadsetPanel | undefined;
  private turnEndedMs = 0;
  private slowFrames = new SlowFrameWatch();

  constructor(
    private readonly viewer: Viewer,
    private readonly listener: DisplayListener,
  ) {
    addEventListener("resize", () => this.fitWindow());
  }

  get world(): ViewWorld | undefined {
    return this.runner?.world;
  }

  /** Automatic quality starts high and steps down while frames are slow. */
  setQuality(choice: Quality | "auto"): void {
    this.automatic = choice === "auto";
    this.quality = choice === "auto" ? "high" : choice;
    this.resolution = 0;
    this.rebuild();
  }

  /** Uses the wait for a scene, once the screen that says so is up. Between slices, the host is heard and answered. */
  prepare(): void {
    const slice = (): void => {
      try {
        if (this.shown) return;
        this.fitQuality();
        if (prepareSurroundings(this.quality, PREPARING_SLICE_MS)) this.rendererFor(this.quality);
        else setTimeout(slice);
      } catch {
        // The menu stays; the same fault is reported when a ride begins.
      }
    };
    requestAnimationFrame(() => setTimeout(slice));
  }

  /** Replaces what is shown. */
  show(shown: { scene: Scene; feed: Feed } | undefined): void {
    this.shown = shown;
    this.rebuild();
  }

  /** In pixels: the window's, or those of both eyes in a headset. */
  screenSize(): { x: number; y: number } {
    if (this.renderer?.xr.isPresenting) return this.renderer.getDrawingBufferSize(new Vector2());
    return { x: Math.round(innerWidth * devicePixelRatio), y: Math.round(innerHeight * devicePixelRatio) };
  }

  leaveHeadset(): void {
    void this.renderer?.xr.getSession()?.end();
  }

  /** Starts timing the render loop afresh, or stops. */
  profile(on: boolean): void {
    this.profiler = on ? new Profiler(() => performance.now()) : undefined;
    if (this.runner) this.runner.stopwatch = this.profiler;
  }

  timings(): SystemTiming[] {
    return (this.world && this.profiler?.report(renderLoop, this.world)) ?? [];
  }

  /** Of the last frame, over all its passes. */
  counts(): { drawCalls: number; triangles: number } {
    const { calls = 0, triangles = 0 } = this.renderer?.info.render ?? {};
    return { drawCalls: calls, triangles };
  }

  private rebuild(): void {
    try {
      this.runner?.finish();
      this.runner = undefined;
      this.renderer?.renderLists.dispose();
      if (this.shown && !this.renderer?.getContext().isContextLost()) this.build(this.shown.scene, this.shown.feed);
    } catch (error) {
      this.runner = undefined;
      this.listener.failed(error);
    }
  }

  private fitQuality(): void {
    if (this.automatic && drawsInSoftware(this.renderer ?? this.rendererFor(this.quality))) this.quality = "low";
  }

  private build(scene: Scene, feed: Feed): void {
    this.fitQuality();
    const renderer = this.rendererFor(this.quality);
    const origin = { x: Math.round(scene.start.x), y: Math.round(scene.start.y) };
    const camera = new PerspectiveCamera(60, 1, 0.15, this.viewer.farClip);
    const stage: Stage = { renderer, scene: new ThreeScene(), camera, origin, quality: this.quality };
    const surroundings = createSurroundings(stage, scene);
    const world = createViewWorld({ scene, stage, surroundings, feed, viewer: this.viewer, overlay: byId("overlay") });
    this.runner = new Runner(world, renderLoop);
    this.runner.stopwatch = this.profiler;
    this.runner.start();
    this.slowFrames = new SlowFrameWatch();
    this.fitWindow();
  }

  /** Antialiasing is fixed with a context, so a change of it needs a new one. A headset keeps the one it has. */
  private rendererFor(quality: Quality): WebGLRenderer {
    const antialias = quality !== "low";
    if (this.renderer && (antialias === this.antialias || this.renderer.xr.isPresenting)) return this.renderer;
    this.dropRenderer();
    const renderer = createRenderer(antialias);
    renderer.setAnimationLoop((timeMs) => this.turn(timeMs / 1000));
    renderer.domElement.addEventListener("webglcontextlost", () => this.awaitContext(renderer));
    // What was drawn into textures is lost with the context, so everything is made again.
    renderer.domElement.addEventListener("webglcontextrestored", () => renderer === this.renderer && this.rebuild());
    renderer.xr.addEventListener("sessionend", () => this.fitWindow());
    byId("picture").replaceChildren(renderer.domElement);
    this.renderer = renderer;
    this.antialias = antialias;
    return renderer;
  }

  private dropRenderer(): void {
    const { renderer } = this;
    this.renderer = undefined;
    renderer?.dispose();
    if (!renderer?.getContext().isContextLost()) renderer?.forceContextLoss();
  }

  /** The ride goes on meanwhile. A context that the browser does not give back is replaced. */
  private awaitContext(renderer: WebGLRenderer): void {
    if (renderer !== this.renderer) return;
    this.rebuild();
    setTimeout(() => {
      if (renderer !== this.renderer || !renderer.getContext().isContextLost()) return;
      this.dropRenderer();
      this.rebuild();
    }, CONTEXT_PATIENCE_MS);
  }

  private fitWindow(): void {
    if (!this.renderer || this.renderer.xr.isPresenting) return;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO[this.quality]) * RESOLUTIONS[this.resolution];
    this.renderer.setDrawingBufferSize(Math.max(1, innerWidth), Math.max(1, innerHeight), ratio);
  }

  private turn(now: number): void {
    const { runner, renderer } = this;
    if (!runner && renderer?.xr.isPresenting) {
      this.panel ??= new HeadsetPanel();
      this.panel.draw(renderer, this.listener.panelText());
    }
    if (!runner || runner.world.stage.renderer.getContext().isContextLost()) return;
    const dt = runner.world.now === 0 ? 0 : Math.max(0, now - runner.world.now);
    if (this.automatic && runner.world.feed.hasBegun && this.slowFrames.isTooSlow(dt)) this.stepDown();
    if (runner !== this.runner) return;
    runner.world.now = now;
    runner.world.awayMs = Math.min(1000, performance.now() - this.turnEndedMs);
    try {
      runner.run(this.framesDrawn++, Math.min(dt, 1));
      if (hasPicture(runner.world)) this.listener.drawn(runner.world);
    } catch (error) {
      this.listener.failed(error);
    }
    this.turnEndedMs = performance.now();
  }

  private stepDown(): void {
    const lower = lowerQuality(this.quality);
    if (lower) {
      this.quality = lower;
      this.rebuild();
    } else if (this.resolution < RESOLUTIONS.length - 1) {
      this.resolution++;
      this.fitWindow();
    }
  }
}
