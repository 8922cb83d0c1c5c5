import type { Status } from "../../simulation/events.ts";
import { element } from "../dom.ts";

export function statusItems(statuses: Record<string, Status>): HTMLElement[] {
  return Object.entries(statuses).map(([name, { level, text }]) =>
    element("li", { className: `status ${level}` }, element("b", {}, name), " ", text),
  );
}
