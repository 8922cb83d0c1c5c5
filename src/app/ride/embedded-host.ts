import type { Wording } from "../../model/frames/words.ts";
import type { LoadRequest } from "../../model/scenario/scenario.ts";

/** The id of the JSON element by which a page learns of its host. The plain standalone page has none. */
export const HOST_ELEMENT = "kerbside-host";

/** The one scenario of a bundled game. */
export interface EmbeddedGame {
  title: string;
  instructions: string;
  wording: Wording;
  request: Omit<LoadRequest, "files">;
  /** A ZIP archive of its files, as a data URL. */
  archive: string;
}

/** The path of the socket of the command that served the page, or the game that it holds. */
export interface EmbeddedHost {
  socket?: string;
  game?: EmbeddedGame;
}
