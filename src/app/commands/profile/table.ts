import type { Means, Profile } from "./results.ts";

function change(now: number, before: number | undefined): string {
  return before && now ? `${now >= before ? "+" : ""}${((now / before - 1) * 100).toFixed(0)} %` : "-";
}

export function profileTable({ systems, drawCalls, triangles }: Profile, earlier?: Means): string {
  const columns: Record<string, (system: Profile["systems"][number]) => unknown> = {
    system: ({ name }) => name,
    calls: ({ calls }) => calls,
    "mean ms": ({ meanMs }) => meanMs.toFixed(4),
    "p99 ms": ({ p99Ms }) => p99Ms.toFixed(4),
    share: ({ share }) => `${(share * 100).toFixed(1)} %`,
    entities: ({ entities }) => entities,
  };
  if (systems[0]?.allocatedBytesPerCall !== undefined) columns["bytes/call"] = (system) => system.allocatedBytesPerCall;
  if (earlier) {
    columns["earlier ms"] = ({ name }) => earlier.get(name)?.toFixed(4) ?? "-";
    columns.change = ({ name, meanMs }) => change(meanMs, earlier.get(name));
  }
  const rows = [
    Object.keys(columns),
    ...systems.map((system) => Object.values(columns).map((cell) => `${cell(system)}`)),
  ];
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  const lines = rows.map((row) =>
    row.map((cell, at) => (at === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[at]))),
  );
  const picture = drawCalls === undefined ? [] : ["", `${drawCalls} draw calls, ${triangles} triangles`];
  return [...lines.map((line) => line.join("  ")), ...picture].join("\n");
}
