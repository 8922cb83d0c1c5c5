import type { SimulationEvent, Status } from "../../simulation/events.ts";
import { element, setText } from "../dom.ts";
import { statusItems } from "./status-list.ts";

export interface Notice {
  kind: "warning" | "collision" | "note";
  text: string;
  seconds: number;
}

export function isRidersCollision({ type, subject, other }: SimulationEvent, riderName: string): boolean {
  return type === "collision" && (subject === riderName || other === riderName);
}

/** What the rider is told of an event. */
export function noticeOf(event: SimulationEvent, riderName: string): Notice | undefined {
  const { type, text, value } = event;
  if (type === "warning") return { kind: "warning", text: text || "Watch out", seconds: 2 + (value ?? 1) };
  if (isRidersCollision(event, riderName)) return { kind: "collision", text: "Collision", seconds: 2.5 };
  if (type === "rider-reset") return { kind: "note", text: "Back at the start", seconds: 1.5 };
  return undefined;
}

/** Speed, statuses and one notice at a time. Nothing on it moves unless something has happened. */
export class Hud {
  private readonly speed = element("output", { id: "speed" }, "0");
  private readonly statuses = element("ul", { className: "statuses", role: "status" });
  private readonly notice = element("p", { id: "notice", role: "alert", hidden: true });
  private readonly dial = element("div", { className: "speedometer" }, this.speed, element("span", {}, "km/h"));
  readonly root = element("div", { className: "hud" }, this.statuses, this.notice, this.dial);
  private shownStatuses: Record<string, Status> | undefined;
  private noticeUntil = 0;

  /** In m/s, or undefined without a rider. */
  showSpeed(speed: number | undefined): void {
    this.dial.hidden = speed === undefined;
    setText(this.speed, Math.abs((speed ?? 0) * 3.6).toFixed(0));
  }

  showStatuses(statuses: Record<string, Status>): void {
    if (statuses === this.shownStatuses) return;
    this.shownStatuses = statuses;
    this.statuses.replaceChildren(...statusItems(statuses));
  }

  /** Shows a new notice, or takes the old one away when its time is up. `now` is in real seconds. */
  showNotice(notice: Notice | undefined, now: number): void {
    if (notice) {
      this.notice.className = notice.kind;
      setText(this.notice, notice.text);
      this.noticeUntil = now + notice.seconds;
    }
    this.notice.hidden = now >= this.noticeUntil;
  }
}
