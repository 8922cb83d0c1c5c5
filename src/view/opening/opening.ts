import type { Rush } from "../stage.ts";
import { crowdOf } from "../users/stage-crowd.ts";
import type { ViewWorld } from "../world.ts";

// A scene opens in two steps. First what is in sight is built, and shown as a whole. Then, while that picture stands,
// comes all else that would pop in or make it stutter. Only after that does the ride begin.

/** Real seconds. A host that holds its first tick for an outside controller sends no frame: the empty map is shown then. */
const FRAME_PATIENCE = 5;
/** Milliseconds of building in a turn: at most before the first picture, and at least after it. */
const SLICE = { unseen: 400, seen: 8 };

/** What this turn may build beyond the usual. Nothing, once the ride has begun. */
export function rushOf({ feed, scene, awayMs }: ViewWorld): Rush | undefined {
  if (feed.hasBegun) return undefined;
  // Where drawing is slow, short slices would take as many slow frames.
  if (feed.isShown) return { ms: SLICE.seen + awayMs };
  return { ms: SLICE.unseen, inSightOnly: !scene.hasMirrors };
}

/** Whether there is something to show: a first picture lacks neither a tile nor the road users. */
export function hasPicture({ feed, surroundings, now }: ViewWorld): boolean {
  const hasFrame = feed.playback.newest !== undefined || now - feed.openedAt > FRAME_PATIENCE;
  return feed.isShown || (hasFrame && !surroundings.lacksTiles);
}

export function mayBegin(world: ViewWorld): boolean {
  const { feed, surroundings } = world;
  return feed.hasBegun || (feed.isShown && !surroundings.lacksTiles && !crowdOf(world).lacksModels);
}
