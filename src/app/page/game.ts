import type { FileSet } from "../../base/files/file-source.ts";
import { InputError, messageOf } from "../../base/files/input-error.ts";
import type { HostMessage, Menu, RideChoice, Scene } from "../../model/frames/messages.ts";
import { wordingFor } from "../../model/frames/words.ts";
import type { ResponseInput } from "../../model/scenario/cues.ts";
import { byId } from "../../view/dom.ts";
import { Feed } from "../../view/feed.ts";
import { mayBegin } from "../../view/opening/opening.ts";
import { resetCamera, USUAL_FAR_CLIP, type Viewer } from "../../view/viewer.ts";
import type { ViewWorld } from "../../view/world.ts";
import type { Receiver, Sender } from "./connect.ts";
import { Display } from "./display.ts";
import { saveFile } from "./files.ts";
import { FrameReport } from "./frame-report.ts";
import { fillMenu, menuChoice, menuRefusal, presetChoice } from "./menu.ts";
import type { PageOptions } from "./options.ts";
import { Picker } from "./picker.ts";
import { ProfilerPanel } from "./profiler-panel.ts";
import { isPrompting, showPrompt } from "./prompt.ts";
import { RecordingList } from "./recording-list.ts";
import * as screens from "./screens.ts";
import { Timeline } from "./timeline.ts";
import { useWording, words } from "./words.ts";

/** The scene that the page has, and how far it has got with it. */
interface ShownRide {
  scene: Scene;
  feed: Feed;
  isWarmingUp?: boolean;
  endReason?: string;
  isPausedByOperator?: boolean;
}

/** Keeps the page in the state that its host's messages call for. */
export class Game {
  readonly send: Sender;
  readonly display: Display;
  readonly timeline = new Timeline((message) => this.send(message));
  readonly profiler: ProfilerPanel;
  readonly picker = new Picker();
  readonly frameReport = new FrameReport((frame) => this.ride?.feed.send(frame));
  readonly recordings = new RecordingList();
  /** Whether the person at this page decides what runs. */
  hasMenu = false;
  /** Called on each new connection to the host. */
  onGreeted: () => void = () => {};
  /** Called after each message of the host, but for frames. */
  onHeard: (message: HostMessage) => void = () => {};
  /** Called when a ride's first picture is up. */
  onRideShown: () => void = () => {};

  private menu: Menu | undefined;
  private ride: ShownRide | undefined;
  private lastChoice: RideChoice | undefined;
  private skipsMenu: boolean;

  constructor(
    readonly options: PageOptions,
    readonly viewer: Viewer,
    connect: (receive: Receiver) => Sender,
  ) {
    this.skipsMenu = options.skipMenu;
    this.display = new Display(viewer, {
      drawn: (world) => this.drawn(world),
      panelText: () => this.picker.describe() ?? { title: words.loading, paragraphs: [] },
      failed: (error) => this.fail(error),
    });
    this.profiler = new ProfilerPanel(this.display);
    this.send = connect((message) => {
      if (message instanceof ArrayBuffer) this.ride?.feed.receiveFrame(message, performance.now() / 1000);
      else {
        this.receive(message);
        this.onHeard(message);
      }
    });
  }

  /** Whether keys and sticks belong to the ride, and not to a panel. */
  get isInControl(): boolean {
    const isCovered = !byId("pause").hidden || document.querySelector("dialog[open]") || isPrompting();
    return Boolean(this.ride?.feed.isShown) && !isCovered;
  }

  /** Whether the person at this page also decides what the ride is like. */
  get hasChoices(): boolean {
    return this.hasMenu && !this.menu?.briefing;
  }

  /** Whether a participant's ride is shown, whose conditions are fixed. */
  get isCounted(): boolean {
    return Boolean(this.ride?.scene.isCounted ?? this.menu?.preset.isCounted);
  }

  get hasTasks(): boolean {
    return Boolean(this.ride?.scene.cues?.hasTasks);
  }

  /** `atMs` is the input's own time stamp. */
  press(input: ResponseInput, atMs: number): void {
    if (this.ride?.scene.cues) this.ride.feed.presses.push({ input, at: atMs / 1000 });
  }

  /** Starts what the menu's fields say, on `files` if there are any. */
  startFromMenu(files?: FileSet): void {
    const refusal = menuRefusal();
    if (!this.hasChoices) this.startAgain();
    else if (refusal) this.fail(new InputError(refusal));
    else if (this.menu) this.start({ ...menuChoice(this.menu), files });
  }

  startAgain(): void {
    if (this.menu) this.start(this.lastChoice ?? presetChoice(this.menu));
  }

  leave(): void {
    this.send({ type: "leave" });
    this.dropRide();
    this.showMenu();
  }

  setPaused(paused: boolean): void {
    if (this.ride && this.ride.endReason === undefined) this.send({ type: "pause", paused });
  }

  togglePause(): void {
    this.setPaused(!this.ride?.feed.paused);
  }

  fail(error: unknown): void {
    if (!(error instanceof InputError)) console.error(error);
    this.dropRide();
    this.display.leaveHeadset();
    screens.showError(messageOf(error));
  }

  private start(choice: RideChoice): void {
    this.lastChoice = choice;
    screens.showLoading(words.loading);
    this.send({ type: "start", choice });
  }

  private receive(message: HostMessage): void {
    switch (message.type) {
      case "hello":
        this.greet(message);
        break;
      case "idle":
        this.rest();
        break;
      case "loading":
        this.dropRide();
        screens.showLoading(words.loading, message.name);
        this.display.prepare();
        break;
      case "scene":
        this.showScene(message.scene, message.warnings);
        break;
      case "error":
        if (message.keepsScene) screens.showBanner(message.message);
        else this.fail(new InputError(message.message));
        break;
      case "statuses":
        screens.showStatuses(message.statuses);
        if (this.ride) this.ride.feed.statuses = message.statuses;
        break;
      case "profile":
        this.profiler.simulation = message.systems;
        break;
      case "camera":
        this.viewer.farClip = message.farClip ?? this.viewer.farClip;
        if (message.position) Object.assign(this.viewer, { camera: "free", freePosition: message.position });
        break;
      case "prompt":
        this.prompt(message);
        break;
      case "handlebar":
        this.picker.takeBicycle(message.steer, message.speed);
        break;
      case "road":
      case "calibration":
        break;
      case "recorded":
        if (this.options.yaw === undefined) void this.recordings.receive(message.recording, message.bytes);
        break;
      case "file":
        if (this.options.yaw === undefined) saveFile(message.name, [message.bytes]);
        break;
      default:
        if (this.ride) this.receiveForRide(this.ride, message);
    }
  }

  private greet({ menu, hasMenu, wording }: Extract<HostMessage, { type: "hello" }>): void {
    this.menu = menu;
    this.hasMenu = hasMenu && this.options.yaw === undefined;
    document.body.classList.toggle("has-menu", this.hasMenu);
    useWording(wording ?? wordingFor("en"));
    this.recordings.game = menu.briefing?.game ?? "";
    if (menu.briefing) screens.useBriefing(menu.briefing);
    else fillMenu(menu);
    screens.showStatuses({});
    this.onGreeted();
  }

  private showMenu(): void {
    screens.showState("menu");
    void this.recordings.show();
  }

  private receiveForRide(ride: ShownRide, message: HostMessage): void {
    if (message.type === "events") ride.feed.receiveEvents(message.events);
    if (message.type === "debug") ride.feed.debug = message.debug;
    if (message.type === "events" || message.type === "debug") return;
    if (message.type === "warm-up") {
      ride.isWarmingUp = message.share < 1;
      screens.showProgress(words.warmingUp, message.share);
    }
    if (message.type === "timeline") this.timeline.show(message);
    if (message.type === "paused") {
      ride.feed.paused = message.paused;
      ride.isPausedByOperator = message.byOperator;
    }
    if (message.type === "timeline") ride.feed.marks = message.marks;
    if (message.type === "ended" && !this.timeline.isShown) {
      ride.endReason = message.reason;
      ride.feed.paused = true;
    }
    this.showRideState();
  }

  private prompt({ prompt }: Extract<HostMessage, { type: "prompt" }>): void {
    if (this.options.yaw !== undefined) return;
    showPrompt(prompt, (answers) => this.send({ type: "answer", prompt: prompt?.id ?? "", answers }));
  }

  private rest(): void {
    this.dropRide();
    if (this.skipsMenu && this.hasMenu && this.menu) this.start(presetChoice(this.menu, this.options.scenario));
    else if (!this.hasMenu) screens.showLoading(words.nextRide);
    // An error stays until it has been read.
    else if (screens.pageState() !== "error") this.showMenu();
    this.skipsMenu = false;
    this.display.prepare();
  }

  private showScene(scene: Scene, warnings: string[]): void {
    this.skipsMenu = false;
    const feed = new Feed((message) => this.options.yaw ?? this.send(message));
    this.clearRidePanels();
    this.ride = { scene, feed };
    this.recordings.beginRide();
    this.frameReport.beginRide();
    document.body.classList.toggle("counted", this.isCounted);
    byId("touch-respond").hidden = !this.hasTasks;
    if (!scene.isReloaded) resetCamera(this.viewer, this.options.camera ?? "rider", this.isCounted);
    this.viewer.minimap = scene.hud === "minimap";
    this.viewer.farClip = USUAL_FAR_CLIP;
    this.viewer.debug &&= !this.isCounted;
    if (this.isCounted && this.profiler.isOpen) this.profiler.toggle();
    const name = this.menu?.briefing?.title ?? scene.name;
    document.title = `${name} · Kerbside`;
    screens.showWarnings(warnings);
    screens.showLoading(words.loading, name);
    // A recording holds the scene's own hour, so a ride that counts shows no other.
    const timeOfDay = (this.isCounted ? undefined : this.options.time) ?? scene.timeOfDay;
    this.display.show({ scene: { ...scene, timeOfDay }, feed });
    if (this.viewer.debug) feed.send({ type: "debug", on: true });
    if (this.profiler.isOpen) feed.send({ type: "profile", on: true });
  }

  private drawn(world: ViewWorld): void {
    const { ride } = this;
    if (!ride || ride.isWarmingUp) return;
    this.timeline.follow(ride.feed.playback.time, ride.feed.paused);
    if (ride.scene.timesFrames && ride.feed.hasBegun && !ride.feed.paused)
      this.frameReport.drawn(world.now, this.display.screenSize());
    else this.frameReport.interrupt();
    if (!ride.feed.isShown) {
      ride.feed.isShown = true;
      this.showRideState();
      this.onRideShown();
    } else if (!ride.feed.hasBegun && mayBegin(world)) {
      ride.feed.hasBegun = true;
      ride.feed.send({ type: "shown" });
    }
  }

  private showRideState(): void {
    if (!this.ride?.feed.isShown || this.ride.isWarmingUp) return;
    screens.preparePause(this.ride.endReason, Boolean(this.ride.isPausedByOperator));
    const bare = this.timeline.isShown || this.options.yaw !== undefined;
    screens.showState(this.ride.feed.paused ? "paused" : "riding", bare);
  }

  private clearRidePanels(): void {
    this.timeline.show(undefined);
    screens.showBanner(undefined);
    screens.showStatuses({});
  }

  private dropRide(): void {
    if (!this.ride) return;
    this.ride = undefined;
    this.clearRidePanels();
    this.display.show(undefined);
    // A study goes on in the headset, which cannot show the menu.
    if (this.hasMenu) this.display.leaveHeadset();
    document.title = "Kerbside";
  }
}
