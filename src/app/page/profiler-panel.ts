import type { SystemTiming } from "../../frames/messages.ts";
import { byId, element } from "../../view/dom.ts";
import type { Display } from "./display.ts";

const HEADINGS = ["system", "calls", "mean ms", "p99 ms", "share", "entities"];

function timingRow({ name, calls, meanMs, p99Ms, share, entities }: SystemTiming): HTMLElement {
  const percent = `${(100 * share).toFixed(0)}%`;
  const cells = [name, calls, meanMs.toFixed(3), p99Ms.toFixed(2), percent, entities];
  const row = element("tr", {}, ...cells.map((cell) => element("td", {}, String(cell))));
  row.style.setProperty("--share", percent);
  return row;
}

function timingTable(caption: string, timings: SystemTiming[]): HTMLElement {
  return element(
    "table",
    {},
    element("caption", {}, caption),
    element("tr", {}, ...HEADINGS.map((heading) => element("th", {}, heading))),
    ...timings.filter(({ calls }) => calls > 0).map(timingRow),
  );
}

/** Shows both loops' systems, second by second. While it is closed nothing is timed. */
export class ProfilerPanel {
  /** The host's latest report. */
  simulation: SystemTiming[] = [];
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly display: Display) {}

  get isOpen(): boolean {
    return this.timer !== undefined;
  }

  toggle(): void {
    clearInterval(this.timer);
    this.timer = this.isOpen ? undefined : setInterval(() => this.refresh(), 1000);
    this.simulation = [];
    this.display.profile(this.isOpen);
    Object.assign(byId("profiler"), { hidden: !this.isOpen, textContent: "Measuring…" });
  }

  private refresh(): void {
    const { display } = this;
    const timings = display.timings();
    const { drawCalls, triangles } = display.counts();
    display.profile(true);
    const load = `${drawCalls} draw calls, ${triangles.toLocaleString("en")} triangles`;
    byId("profiler").replaceChildren(
      timingTable("Fixed step", this.simulation),
      timingTable(`Render loop (${display.quality}): ${timings[0]?.calls ?? 0} frames/s, ${load}`, timings),
    );
  }
}
