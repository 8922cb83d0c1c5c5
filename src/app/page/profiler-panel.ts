import type { SystemTiming } from "../../model/frames/messages.ts";
import { byId, element } from "../../view/dom.ts";
import type { Display } from "./display.ts";

const HEADINGS = ["system", "calls", "mean ms", "p99 ms", "share", "entities"];

const hasRun = ({ calls }: SystemTiming): boolean => calls > 0;

function timingRow({ name, calls, meanMs, p99Ms, share, entities }: SystemTiming): HTMLElement {
  const percent = `${(100 * share).toFixed(0)}%`;
  const times = calls > 0 ? [meanMs.toFixed(3), p99Ms.toFixed(2), percent] : ["–", "–", "–"];
  const cells = [name, calls, ...times, entities];
  const row = element("tr", {}, ...cells.map((cell) => element("td", {}, String(cell))));
  row.style.setProperty("--share", percent);
  return row;
}

/** Idle systems are left out, unless all are: their entities are then still worth a look. */
function timingTable(caption: string, timings: SystemTiming[]): HTMLElement {
  return element(
    "table",
    {},
    element("caption", {}, caption),
    element("tr", {}, ...HEADINGS.map((heading) => element("th", {}, heading))),
    ...(timings.some(hasRun) ? timings.filter(hasRun) : timings).map(timingRow),
  );
}

/** Shows both loops' systems, second by second. While it is closed nothing is timed. */
export class ProfilerPanel {
  /** The host's latest report of a running ride, which a pause keeps on show. */
  private steps: SystemTiming[] = [];
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly display: Display) {}

  get isOpen(): boolean {
    return this.timer !== undefined;
  }

  set simulation(report: SystemTiming[]) {
    if (report.some(hasRun) || !this.steps.some(hasRun)) this.steps = report;
  }

  toggle(): void {
    clearInterval(this.timer);
    this.timer = this.isOpen ? undefined : setInterval(() => this.refresh(), 1000);
    this.steps = [];
    this.display.profile(this.isOpen);
    Object.assign(byId("profiler"), { hidden: !this.isOpen, textContent: "Measuring…" });
  }

  private refresh(): void {
    const { display } = this;
    const timings = display.timings();
    const { drawCalls, triangles } = display.counts();
    display.profile(true);
    const load = `${drawCalls} draw calls, ${triangles.toLocaleString("en")} triangles`;
    const caption = this.steps.some(hasRun) ? "Fixed step" : "Fixed step: timed once the ride goes on";
    byId("profiler").replaceChildren(
      this.steps.length > 0 ? timingTable(caption, this.steps) : element("p", {}, "Fixed step: none is running"),
      timingTable(`Render loop (${display.quality}): ${timings[0]?.calls ?? 0} frames/s, ${load}`, timings),
    );
  }
}
