import type { Wording } from "../../model/frames/words.ts";
import type { LoadRequest } from "../../model/scenario/scenario.ts";
import type { RideSettings, Study } from "../../study/study.ts";

/** The id of the JSON element by which a page learns of its host. The plain standalone page has none. */
export const HOST_ELEMENT = "kerbside-host";
/** The id of the element that holds the worker host's script. A page that a command serves finds it at this path instead. */
export const WORKER_ELEMENT = "kerbside-worker";
export const WORKER_PATH = "/worker.js";

/** The one scenario of a bundled game. */
export interface EmbeddedGame {
  title: string;
  instructions: string;
  wording: Wording;
  request: Omit<LoadRequest, "files">;
  /** A ZIP archive of its files, as a data URL. */
  archive: string;
}

/** A whole study, which a participant goes through in their own browser. */
export interface EmbeddedStudy {
  study: Study;
  /** By `rideKey`, with the digest of each file by its path. */
  rides: Record<string, { request: EmbeddedGame["request"]; digests: Record<string, string> }>;
  /** A ZIP archive of the files, named by their digests, as a data URL. */
  archive: string;
  /** Tells one bundle from another. A page that is served has none. */
  edition?: string;
}

/** Parameters may choose among a scenario's files. */
export function rideKey(scenario: string, { parameters }: RideSettings): string {
  return JSON.stringify([scenario, Object.entries(parameters ?? {}).sort()]);
}

/** The path of the socket of the command that served the page, or the game or study that it holds. */
export interface EmbeddedHost {
  socket?: string;
  game?: EmbeddedGame;
  study?: EmbeddedStudy;
}
