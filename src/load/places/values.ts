import * as z from "zod";

// The kinds of value that several parts of a scenario file share.

const coordinate = z.number().min(-1e7).max(1e7);

export const name = z.union([z.string().min(1).max(200), z.int()]).transform(String);
export const point = z.tuple([coordinate, coordinate]);
export const seconds = z.number().min(0).max(1e7);
export const speed = z.number().min(0).max(100);
export const compass = z.number().min(-360).max(360);
export const text = z.union([z.string().max(2000), z.number()]).transform(String);

const COLOUR_HINT = 'expected a colour such as "#d04020", in quotes';
export const colour = z.string(COLOUR_HINT).regex(/^#[0-9a-f]{6}$/i, COLOUR_HINT);

export function colourValue(written: string | undefined): number | undefined {
  return written === undefined ? undefined : Number.parseInt(written.slice(1), 16);
}

export const place = z.union([
  point,
  z.strictObject({
    road: name.describe("A road's id, or an edge's id on a SUMO map."),
    distance: z.number().describe("Metres from the road's first point, in either direction. Below 0: from its last."),
    direction: z.enum(["forward", "backward"]).optional().describe("Along the road's points (default) or against."),
    lane: z
      .union([z.int().min(0), z.enum(["bike", "parking", "pavement"])])
      .optional()
      .describe("A driving lane, counted from 0 at the kerb. Default: the outermost that the road user may use."),
  }),
]);
export type PlaceSpec = z.output<typeof place>;

/** Where someone goes. Without a route, the quickest way from the start to the finish is taken. */
export const journeyKeys = {
  start: place.optional().describe("[x, y] or {road, distance}. Default: where the route begins."),
  route: z
    .union([name, z.array(name).min(1).max(10_000)])
    .optional()
    .describe("The roads or edges to follow, -ID against a road's points; or the id of a SUMO route."),
  finish: place.optional().describe("[x, y] or {road, distance}. Default: where the route ends."),
};
export type JourneySpec = z.output<z.ZodObject<typeof journeyKeys>>;

export const enabled = z.boolean().optional().describe("false leaves it out, for instance by a parameter.");
