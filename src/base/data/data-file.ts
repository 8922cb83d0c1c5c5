import {
  CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";
import type { FileSource } from "../files/file-source.ts";
import { describePlace, InputError, messageOf, type Place } from "../files/input-error.ts";
import type { Fault, KeyPath } from "./faults.ts";

const MAX_BYTES = 2 * 1024 * 1024;
const MAX_DEPTH = 32;
const MAX_ALIASES = 1000;
/** As written, and with every alias written out. */
const MAX_VALUES = 200_000;
const MOST_FAULTS_SHOWN = 50;
/** Later ones mostly follow from the first. */
const MOST_SYNTAX_ERRORS_SHOWN = 5;

interface PlacedFault extends Place {
  message: string;
}

function refusal(faults: PlacedFault[]): InputError {
  const sorted = faults.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0));
  const lines = [...new Set(sorted.map((fault) => `${describePlace(fault)}: ${fault.message}`))];
  if (lines.length > MOST_FAULTS_SHOWN) lines.splice(MOST_FAULTS_SHOWN, lines.length, "and more");
  return new InputError(lines.join("\n"));
}

/** The text of a small UTF-8 file. */
export async function readLimited(files: FileSource, file: string): Promise<string> {
  const reader = (await files.open(file))?.getReader();
  if (!reader) throw new InputError("no such file", { file });
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_BYTES) {
      await reader.cancel();
      throw new InputError(`is larger than ${MAX_BYTES >> 20} MB`, { file });
    }
    chunks.push(next.value);
  }
  const bytes = await new Blob(chunks as BlobPart[]).arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError("is not UTF-8 text; save it as UTF-8", { file });
  }
}

const VALUE_TOKENS = new Set([
  "scalar",
  "single-quoted-scalar",
  "double-quoted-scalar",
  "flow-seq-start",
  "flow-map-start",
  "seq-item-ind",
]);
const BLANK_TOKENS = new Set(["space", "newline", "comment"]);
/** With its own, a value comes with three marks at most, as in `[],`. The parser makes a costly error of each one that is astray. */
const MAX_MARKS_PER_VALUE = 3;
const SPARE_MARKS = 1000;

function tooMany(file: string): InputError {
  return new InputError(`has more than ${MAX_VALUES} keys and values, counting each use of an alias`, { file });
}

/** The parser's own check takes quadratic time. */
function repeatedKeys(document: Document): { pos: number[]; message: string }[] {
  const repeated: { pos: number[]; message: string }[] = [];
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) repeated.push({ pos: key.range ?? [0], message: `"${key.value}" is given twice` });
        if (key.source !== "<<") seen.add(key.value);
      }
    },
  });
  return repeated;
}

/** YAML takes these for comments, and between braces then fails somewhere else. */
function bareColours(text: string): { pos: number[]; message: string }[] {
  return Array.from(text.matchAll(/^([^#\n]*\bcolour: +)(#[\da-f]{6})\b/gim), ({ index, 1: before, 2: colour }) => ({
    pos: [index + before.length],
    message: `a colour needs quotes: "${colour}"`,
  }));
}

/** Looks at the tokens alone, because the parser would spend long on such a file before it gave up. */
function checkTokens(text: string, file: string): void {
  let [brackets, dashes, aliases, values, marks] = [0, 0, 0, 0, 0];
  const indents: number[] = [];
  let previous: string | null = null;
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (previous === "newline" && type !== "newline" && brackets === 0) {
      const indent = type === "space" ? token.length : 0;
      while (indents.length > 0 && indents[indents.length - 1] >= indent) indents.pop();
      indents.push(indent);
    }
    previous = type;
    if (type === "flow-seq-start" || type === "flow-map-start") brackets++;
    else if (type === "flow-seq-end" || type === "flow-map-end") brackets = Math.max(0, brackets - 1);
    else if (type === "seq-item-ind" || type === "explicit-key-ind") dashes++;
    else if (type === "newline") dashes = 0;
    else if (type === "alias") aliases++;
    if (type && VALUE_TOKENS.has(type) && ++values > MAX_VALUES) throw tooMany(file);
    if (type && !BLANK_TOKENS.has(type) && ++marks > SPARE_MARKS + MAX_MARKS_PER_VALUE * values) {
      throw new InputError("is not YAML or JSON: it holds little but punctuation", { file });
    }
    // Comments and values on lines of their own are indented too, so this only keeps the parser's stack from overflowing.
    const isTooDeep = brackets + dashes > MAX_DEPTH || indents.length > 4 * MAX_DEPTH;
    if (isTooDeep) throw new InputError(`nests deeper than ${MAX_DEPTH} levels`, { file });
    if (aliases > MAX_ALIASES) throw new InputError(`has more than ${MAX_ALIASES} aliases`, { file });
  }
}

/** A copy in which no two places share a value, and without the top-level keys that have nothing after them. */
function writtenOut(data: unknown, file: string): unknown {
  let values = 0;
  const copy = (value: unknown, depth: number): unknown => {
    if (depth > MAX_DEPTH) throw new InputError(`nests deeper than ${MAX_DEPTH} levels`, { file });
    if (++values > MAX_VALUES) throw tooMany(file);
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value).filter(([, item]) => item !== null || depth > 0);
    return Object.fromEntries(entries.map(([key, item]) => [key, copy(item, depth + 1)]));
  };
  return copy(data, 0);
}

function describePath(path: KeyPath): string {
  return path.map((key, at) => (typeof key === "number" ? `[${key}]` : at > 0 ? `.${key}` : key)).join("");
}

interface Parsed {
  text: string;
  document: Document;
  lines: LineCounter;
  data: unknown;
}

/** Of the text that was last read without a fault. A sweep, or its analysis, loads one file for each of its rides. */
let lastParsed: Parsed | undefined;

function placeIn(lines: LineCounter, offset: number, file: string): Place {
  const { line, col } = lines.linePos(offset);
  return { file, line: Math.max(line, 1), column: Math.max(col, 1) };
}

function parse(text: string, file: string): Parsed {
  checkTokens(text, file);
  const lines = new LineCounter();
  const options = { lineCounter: lines, prettyErrors: false, merge: true, stringKeys: true, uniqueKeys: false };
  const document = parseDocument(text, options);
  const syntax = [...document.errors, ...document.warnings].slice(0, MOST_SYNTAX_ERRORS_SHOWN);
  const colours = syntax.length > 0 ? bareColours(text) : [];
  const problems = [colours, syntax].find(({ length }) => length > 0) ?? repeatedKeys(document);
  if (problems.length > 0)
    throw refusal(problems.map(({ pos, message }) => ({ ...placeIn(lines, pos[0], file), message })));
  try {
    return { text, document, lines, data: document.toJS({ maxAliasCount: MAX_ALIASES }) };
  } catch (error) {
    throw new InputError(messageOf(error).replace(/^Excessive alias.*/, "has aliases that multiply each other"), {
      file,
    });
  }
}

/** A YAML or JSON file that remembers where each of its values stands. */
export class DataFile {
  readonly data: unknown;
  private readonly lines: LineCounter;
  /** Files of the same text may share it. */
  readonly document: Document;

  constructor(
    text: string,
    readonly file: string,
  ) {
    if (lastParsed?.text !== text) lastParsed = parse(text, file);
    this.document = lastParsed.document;
    this.lines = lastParsed.lines;
    this.data = writtenOut(lastParsed.data, file);
  }

  /** The data with each number as the text that was typed, such as `1.0` or `02`. */
  dataAsTyped(): unknown {
    const document = this.document.clone();
    visit(document, {
      Scalar(_, scalar) {
        if (typeof scalar.value === "number") scalar.value = scalar.source;
      },
    });
    return writtenOut(document.toJS({ maxAliasCount: MAX_ALIASES }), this.file);
  }

  /** Throws one error that lists all of them, if there are any. */
  refuse(faults: readonly Fault[]): void {
    if (faults.length === 0) return;
    throw refusal(
      faults.slice(0, MOST_FAULTS_SHOWN + 1).map(({ path, message }) => ({
        ...this.placeOf(path),
        message: path.length > 0 ? `${describePath(path)}: ${message}` : message,
      })),
    );
  }

  /** The last key or item on the path that is written in the file. */
  private placeOf(path: KeyPath): Place {
    let node: unknown = this.document.contents;
    let offset = isNode(node) ? node.range?.[0] : 0;
    for (const key of path) {
      if (isAlias(node)) node = node.resolve(this.document);
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
      node = isSeq(node) && typeof key === "number" ? node.items[key] : pair?.value;
      const mark = pair?.key ?? node;
      if (isNode(mark)) offset = mark.range?.[0];
    }
    return this.placeAt(offset ?? 0);
  }

  placeAt(offset: number): Place {
    return placeIn(this.lines, offset, this.file);
  }
}

export async function readDataFile(files: FileSource, path: string): Promise<DataFile> {
  // The parser knows neither a bare CR nor the no-break spaces that come with text pasted from a page.
  const text = (await readLimited(files, path)).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  return new DataFile(text, path);
}
