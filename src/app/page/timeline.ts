import { clamp } from "../../base/geometry/scalar.ts";
import { TICK_SECONDS } from "../../base/time.ts";
import type { TimelineMark } from "../../model/frames/marks.ts";
import type { HostMessage, ViewMessage } from "../../model/frames/messages.ts";
import { byId, element, setText } from "../../view/dom.ts";
import { type MarkStack, stackMarks } from "./mark-stacks.ts";

type Span = Extract<HostMessage, { type: "timeline" }>;

/** Seconds before a mark at which a click on it starts, so that the event is seen coming. */
const RUN_UP = 2;
const FIGURE_SPACE = "\u2007";

/** Simulation time, as the tables give it. */
function tableTime(time: number): string {
  return `${time.toFixed(2)} s`;
}

function markText({ type, time, text, subject, other }: TimelineMark): string {
  return [tableTime(time), type, text, subject, other].filter(Boolean).join(" · ");
}

/** A replay's controls: time, marks, seeking and speed. */
export class Timeline {
  private span: Span | undefined;
  private readonly slider = byId<HTMLInputElement>("timeline-seek");
  private readonly speed = byId<HTMLSelectElement>("timeline-speed");
  private readonly marks = byId("timeline-marks");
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
    new ResizeObserver(() => this.layOutMarks()).observe(this.marks);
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
    this.layOutMarks();
  }

  follow(time: number, paused: boolean): void {
    if (!this.span) return;
    const { end } = this.span;
    this.time = time;
    if (!this.dragging) this.slider.valueAsNumber = time;
    // Padded to one width, or the slider and its marks would shift as the clock gains a digit.
    const clock = tableTime(time).padStart(tableTime(end).length, FIGURE_SPACE);
    setText(byId("timeline-time"), `${clock} / ${tableTime(end)}`);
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

  private layOutMarks(): void {
    if (!this.span) return;
    const { begin, end, marks } = this.span;
    const pixelsPerSecond = this.marks.clientWidth / Math.max(end - begin, TICK_SECONDS);
    const stacks = stackMarks(marks, pixelsPerSecond);
    this.marks.replaceChildren(...stacks.map((stack) => this.column(stack, (stack.time - begin) * pixelsPerSecond)));
  }

  private column({ shown, rest }: MarkStack, left: number): HTMLElement {
    const column = element("div", {}, ...shown.map((mark) => this.markButton([mark], mark.type)));
    if (rest.length > 0) column.append(this.markButton(rest, "more", "+"));
    column.style.left = `${left}px`;
    return column;
  }

  private markButton(marks: TimelineMark[], className: string, label = ""): HTMLElement {
    const title = marks.map(markText).join("\n");
    const onclick = (): void => this.seek(marks[0].time - RUN_UP);
    return element("button", { type: "button", className, title, ariaLabel: title, onclick }, label);
  }
}
