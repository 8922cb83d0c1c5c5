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

export function table(titles: Content[], rows: Content[][]): Markup {
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  const head = titles.map((title) => html`<th>${title}</th>`);
  return html`<div class="table"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}
