import type { Script } from "../../../../model/scenario/script.ts";

const NAMES_LISTED = 3;

function listed(ids: string[]): string {
  const names = [...new Set(ids)].map((id) => `"${id}"`);
  const more = names.length - NAMES_LISTED;
  return names.slice(0, NAMES_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** What of a script does not work as written while another program moves the traffic. */
export function stagingLimits({ conflicts, pathActors, triggers }: Script): string[] {
  const spawned = triggers.flatMap(({ actions }) => actions.flatMap((each) => (each.kind === "spawn" ? each.who : [])));
  const onPaths = [...pathActors, ...spawned.filter((who) => "points" in who)];
  const limits: [{ id: string }[], string][] = [
    [conflicts, "conflicts cannot be staged, and will count as undelivered"],
    [onPaths, "actors on a path do move, but that traffic does not see them and no conflict times them"],
    [spawned.filter((who) => !("points" in who)), "triggers cannot spawn actors that have no path"],
  ];
  return limits
    .filter(([concerned]) => concerned.length > 0)
    .map(
      ([concerned, limit]) => `With traffic from an EVI or SUMO, ${limit}: ${listed(concerned.map(({ id }) => id))}`,
    );
}
