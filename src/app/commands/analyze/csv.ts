import { type FileHandle, open } from "node:fs/promises";
import { stringify } from "csv-stringify/sync";
import type { Row } from "../../../analysis/tables.ts";
import type { Draft } from "../../node/files/draft.ts";

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. A negative number stays a number. */
export function csvOf(rows: Iterable<Row>): string {
  return stringify([...rows], { escape_formulas: true, quoted_match: /[\r\n;\t]/, cast: { boolean: String } });
}

/** A table that is too long to hold in memory. The file is made with the first rows. */
export class CsvFile {
  private file: FileHandle | undefined;

  constructor(
    private readonly draft: Draft,
    private readonly titles: Row,
  ) {}

  async add(rows: Row[]): Promise<void> {
    const text = csvOf(this.file ? rows : [this.titles, ...rows]);
    this.file ??= await open(this.draft.path, "w").catch(this.draft.fail);
    await this.file.writeFile(text).catch(this.draft.fail);
  }

  async close(): Promise<void> {
    await this.file?.close().catch(this.draft.fail);
  }
}
