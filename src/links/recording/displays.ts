import * as z from "zod";
import { DISPLAY_CHARACTERS, displayOf, NO_BAND } from "../../model/frames/frame.ts";
import { type ByteReader, Malformed } from "./bytes.ts";
import { MAX_ROAD_USERS } from "./crowd.ts";
import type { Sample } from "./sample.ts";

// The lit displays are stored as one list, whenever it changes.

const band = z.int().min(NO_BAND).max(0xffffff);
const text = z.string().refine((text) => [...text].length <= DISPLAY_CHARACTERS);
const listSchema = z.array(z.tuple([z.int(), band, text])).max(MAX_ROAD_USERS);

export type DisplayList = z.infer<typeof listSchema>;

export function listOf(displays: Sample["displays"]): DisplayList {
  return displays ? Array.from(displays, ([serial, { band = NO_BAND, text = "" }]) => [serial, band, text]) : [];
}

export function areAlike(one: DisplayList, other: DisplayList): boolean {
  return (
    one.length === other.length && one.every((entry, at) => entry.every((value, field) => value === other[at][field]))
  );
}

export function readDisplays(input: ByteReader): Sample["displays"] {
  const { data } = listSchema.safeParse(input.json());
  if (!data) throw new Malformed("a bad list of displays");
  return data.length === 0 ? undefined : new Map(data.map(([serial, band, text]) => [serial, displayOf(band, text)]));
}
