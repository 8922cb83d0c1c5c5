import type { HostMessage, ViewMessage } from "../../frames/messages.ts";
import { clamp } from "../../geometry/scalar.ts";
import type { SimulationEvent } from "../../simulation/events.ts";
import { byId, element, setText } from "../../view/dom.ts";

type Span = Extract<HostMessage, { type: "timeline" }>;

/** Seconds before a mark at which a click on it starts, so that the event is seen coming. */
const RUN_UP = 2;
/** Marks nearer together than this share of the recording would hide each other. */
const MARK_SPACING = 0.002;

export function clockText(seconds: number): string {
  const tenths = Math.max(0, Math.round(seconds * 10));
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** A replay's controls: time, marks, seeking and speed. */
export class Timeline {
  private span: Span | undefined;
  private readonly slider = byId<HTMLInputElement>("timeline-seek");
  private readonly speed = byId<HTMLSelectElement>("timeline-speed");
  private time = 0;
  private dragging = false;

  constructor(private readonly send: (message: ViewMessage) => void) {
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.slider.onpointerdown =
      this.slider.onlostpointercapture =
      this.slider.onpointerup =
        ({ type }) => {
          this.dragging = type === "pointerdown";
        };
    this.speed.onchange = () => {
      send({ type: "speed", factor: Number(this.speed.value) });
      this.speed.blur();
    };
  }

  get isShown(): boolean {
    return this.span !== undefined;
  }

  show(span: Span | undefined): void {
    this.span = span;
    byId("timeline").hidden = !span;
    document.body.classList.toggle("replay", this.isShown);
    if (!span) return;
    Object.assign(this.slider, { min: span.begin, max: span.end });
    if (![...this.speed.options].some(({ value }) => Number(value) === span.speed)) {
      this.speed.add(new Option(`${span.speed} ×`, String(span.speed)));
    }
    this.speed.value = String(span.speed);
    const slot = ({ type, time }: SimulationEvent): string =>
      type + Math.round(time / (span.end - span.begin) / MARK_SPACING);
    const apart = new Map(span.marks.toReversed().map((mark) => [slot(mark), mark]));
    byId("timeline-marks").replaceChildren(...[...apart.values()].reverse().map((mark) => this.markButton(mark, span)));
  }

  follow(time: number, paused: boolean): void {
    if (!this.span) return;
    const { begin, end } = this.span;
    this.time = time;
    if (!this.dragging) this.slider.valueAsNumber = time;
    setText(byId("timeline-time"), `${clockText(time - begin)} / ${clockText(end - begin)}`);
    setText(byId("timeline-play"), paused ? "Play" : "Pause");
  }

  skip(seconds: number): void {
    this.seek(this.time + seconds);
  }

  private seek(time: number): void {
    if (!this.span) return;
    this.time = clamp(time, this.span.begin, this.span.end);
    this.send({ type: "seek", time: this.time });
  }

  private markButton({ type, time, text, subject, other }: SimulationEvent, { begin, end }: Span): HTMLElement {
    const title = [clockText(time - begin), type, text, subject, other].filter(Boolean).join(" · ");
    const onclick = (): void => this.seek(time - RUN_UP);
    const button = element("button", { type: "button", className: type, title, ariaLabel: title, onclick });
    button.style.left = `${(100 * (time - begin)) / (end - begin)}%`;
    return button;
  }
}
