import type { Entity } from "../../base/ecs/world.ts";
import { Point } from "./map/shapes.ts";
import { definePart } from "./state/traffic.ts";

/** What is kept of a vehicle: for whom and where it holds, the pose's place at `from`, and its change per metre. */
enum Field {
  serial,
  track,
  from,
  until,
  x,
  y,
  z,
  dx,
  dy,
  dz,
  count,
}

/** Radians of steering and lean that count as none. */
const UPRIGHT = 1e-3;

/** The short way to a pose, for the many vehicles that stand or go straight on: the last one, moved along a line. */
export const glidesOf = definePart("glides", (traffic) => {
  const { LanePlace, Drive, Sideways, world, tracks } = traffic;
  const { RoadUser, Pose, Steering } = world.components;
  let lines = new Float64Array(0);
  const here = new Point();
  const onward = new Point();

  /** Takes the pose that a vehicle has just been given, at this position of its track and with this wheelbase. */
  function begin(vehicle: Entity, position: number, base: number): void {
    if (lines.length < world.capacity * Field.count) lines = new Float64Array(world.capacity * Field.count);
    const at = vehicle * Field.count;
    const track = Drive.track[vehicle];
    lines[at + Field.serial] = 0;
    if (Sideways.busy[vehicle] || track >= tracks.laneCount) return;
    if (Math.abs(Steering.lean[vehicle]) > UPRIGHT) return;
    const along = position * tracks.scale[track];
    const isStraight = Math.abs(Steering.steer[vehicle]) < UPRIGHT;
    const end = isStraight ? tracks.shapes.straightUntil(track, along - base, along) : along;
    tracks.shapes.locate(track, along, here);
    tracks.shapes.locate(track, end, onward);
    const metres = (end - along) / tracks.scale[track];
    const perMetre = metres > 0 ? 1 / metres : 0;
    lines[at + Field.serial] = RoadUser.serial[vehicle];
    lines[at + Field.track] = track;
    lines[at + Field.from] = position;
    lines[at + Field.until] = position + metres;
    lines[at + Field.x] = Pose.x[vehicle];
    lines[at + Field.y] = Pose.y[vehicle];
    lines[at + Field.z] = Pose.z[vehicle];
    lines[at + Field.dx] = (onward.x - here.x) * perMetre;
    lines[at + Field.dy] = (onward.y - here.y) * perMetre;
    lines[at + Field.dz] = (onward.z - here.z) * perMetre;
  }

  /** Moves the pose to a position of the vehicle's track. False if it has left its line, and needs a pose in full. */
  function follow(vehicle: Entity, position: number): boolean {
    const at = vehicle * Field.count;
    if (at >= lines.length || lines[at + Field.serial] !== RoadUser.serial[vehicle]) return false;
    const track = Drive.track[vehicle];
    if (lines[at + Field.track] !== track || position > lines[at + Field.until] || Sideways.busy[vehicle]) return false;
    const metres = position - lines[at + Field.from];
    Pose.x[vehicle] = lines[at + Field.x] + lines[at + Field.dx] * metres;
    Pose.y[vehicle] = lines[at + Field.y] + lines[at + Field.dy] * metres;
    Pose.z[vehicle] = lines[at + Field.z] + lines[at + Field.dz] * metres;
    LanePlace.position[vehicle] = position * tracks.stated[track];
    return true;
  }

  return { begin, follow };
});
