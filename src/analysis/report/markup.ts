import { range } from "d3-array";

/** HTML or SVG that we wrote. Anything else that goes into a page is text, and is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | null | undefined | false | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === null || content === undefined || content === false) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...contents.map(sourceOf)));
}

/** As many as fit across a sheet of A4 or Letter, beside the first. */
const PRINTED_COLUMNS = 6;

function grid(titles: Content[], rows: Content[][], medium: string): Markup {
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  const head = titles.map((title) => html`<th>${title}</th>`);
  return html`<div class="table ${medium}"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** Paper cannot scroll, so there a wide table comes in parts, each with the first column. */
export function table(titles: Content[], rows: Content[][]): Markup {
  const partCount = Math.ceil((titles.length - 1) / PRINTED_COLUMNS);
  if (partCount <= 1) return grid(titles, rows, "");
  const width = Math.ceil((titles.length - 1) / partCount);
  const parts = range(1, titles.length, width).map((from) => {
    const partOf = (cells: Content[]): Content[] => [cells[0], ...cells.slice(from, from + width)];
    return grid(partOf(titles), rows.map(partOf), "on-paper");
  });
  return html`${grid(titles, rows, "on-screen")}${parts}`;
}

export function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}
