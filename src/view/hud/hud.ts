import type { Status } from "../../model/events.ts";
import type { Words } from "../../model/frames/words.ts";
import { element, setText } from "../dom.ts";
import { type Notice, speedText } from "./notice.ts";
import { statusItems } from "./status-list.ts";

/** Speed, statuses and one notice at a time. Nothing on it moves unless something has happened. */
export class Hud {
  private readonly speed = element("output", { id: "speed" }, "0");
  private readonly statuses = element("ul", { className: "statuses", role: "status" });
  private readonly notice = element("p", { id: "notice", role: "alert", hidden: true });
  private readonly dial = element("div", { className: "speedometer" }, this.speed, element("span", {}, "km/h"));
  readonly root = element("div", { className: "hud" }, this.statuses, this.notice, this.dial);
  private shownStatuses: Record<string, Status> | undefined;

  /** In m/s, or undefined without a rider. */
  showSpeed(speed: number | undefined): void {
    this.dial.hidden = speed === undefined;
    setText(this.speed, speedText(speed ?? 0));
  }

  showStatuses(statuses: Record<string, Status>, words: Words): void {
    if (statuses === this.shownStatuses) return;
    this.shownStatuses = statuses;
    this.statuses.replaceChildren(...statusItems(statuses, words));
  }

  showNotice(notice: Notice | undefined): void {
    this.notice.hidden = !notice;
    if (!notice) return;
    this.notice.className = notice.kind;
    setText(this.notice, notice.text);
  }
}
