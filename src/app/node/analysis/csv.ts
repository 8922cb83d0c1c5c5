import { stringify } from "csv-stringify/sync";
import type { Row } from "../../../analysis/tables.ts";

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. A negative number stays a number. */
export function csvOf(rows: Iterable<Row>): string {
  return stringify([...rows], { escape_formulas: true, quoted_match: /[\r\n;\t]/, cast: { boolean: String } });
}
