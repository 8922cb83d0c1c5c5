import { compassFromHeading, DEGREE } from "../geometry/angles.ts";
import type { RecordedUser } from "../recording/sample.ts";
import type { XmlQueue } from "../sumo/outputs/xml-queue.ts";

/** `place` is the id of a vehicle's lane or of a person's edge. */
export function writeFcdElement(
  queue: XmlQueue,
  user: RecordedUser,
  isPerson: boolean,
  place: string | undefined,
): void {
  queue
    .markup(isPerson ? "        <person" : "        <vehicle")
    .text("id", user.name)
    .number("x", user.x, 3)
    .number("y", user.y, 3)
    .number("z", user.z, 3)
    // Rounded first, so that just west of north is 0.00 and not 360.00.
    .number("angle", (Math.round(compassFromHeading(user.heading) * 100) % 36000) / 100)
    .text("type", user.typeName)
    .number("speed", Math.abs(user.speed), 3)
    .number("pos", place === undefined ? 0 : Math.max(0, user.position));
  if (place !== undefined) queue.text(isPerson ? "edge" : "lane", place);
  queue.number("slope", user.pitch / DEGREE);
  if (!isPerson) queue.number("signals", user.signals, 0).number("acceleration", user.acceleration);
  queue.markup("/>\n");
}
