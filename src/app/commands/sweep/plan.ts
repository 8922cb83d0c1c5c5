import { InvalidArgumentError } from "commander";
import { pairs } from "d3-array";
import { InputError } from "../../../base/files/input-error.ts";

const MAX_RUNS = 1_000_000;
const SHOWN_VALUES = 10;

export type Variation = [name: string, values: string[]];

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export interface Plan {
  seeds: number[];
  variations: Variation[];
  shard: Shard;
}

export interface Run {
  /** From 1, in the whole sweep. */
  number: number;
  seed: number;
  values: Record<string, string>;
}

const NUMBER = String.raw`([+-]?(?:\d+(?:\.\d+)?|\.\d+))`;
const RANGE = new RegExp(String.raw`^${NUMBER}\s*\.\.\s*${NUMBER}(?:\s*:\s*${NUMBER})?$`);

function expand(item: string): string[] {
  const match = RANGE.exec(item);
  if (!match && /^[\d\s+:.-]*\.\.[\d\s+:.-]*$/.test(item))
    throw new InvalidArgumentError("Expected FROM..TO or FROM..TO:STEP.");
  if (!match) return [item];
  const [from, to, step] = [match[1], match[2], match[3] ?? 1].map(Number);
  if (!(step > 0 && to >= from)) throw new InvalidArgumentError("A range must rise, by a step above 0.");
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  if (count > MAX_RUNS) throw new InvalidArgumentError(`A range has at most ${MAX_RUNS} values.`);
  // As many decimals as were typed, so that three steps of 0.1 are 0.3.
  const decimals = Math.min(20, Math.max(...match.slice(1).map((text) => text?.split(".")[1]?.length ?? 0)));
  return Array.from({ length: count }, (_, index) => String(Number((from + index * step).toFixed(decimals))));
}

/** Values and ranges between commas, each value once. */
function parseValues(text: string): string[] {
  const items = text.split(",").map((item) => item.trim());
  if (items.includes("")) throw new InvalidArgumentError("Expected values between commas.");
  return [...new Set(items.flatMap(expand))];
}

export function parseSeeds(text: string): number[] {
  const values = parseValues(text.replace(/(\d)-(\d)/g, "$1..$2")).map(Number);
  if (!values.every(Number.isSafeInteger))
    throw new InvalidArgumentError("Expected whole numbers, such as 1..20 or 3,5,8.");
  return [...new Set(values)];
}

export function withVariation(text: string, earlier: Variation[] = []): Variation[] {
  const [, name, values] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Expected NAME=VALUES.");
  if (earlier.some(([other]) => other === name)) throw new InvalidArgumentError(`"${name}" is varied twice.`);
  return [...earlier, [name, parseValues(values)]];
}

/** Read as whole numbers, 0,5,1,5 repeats itself or goes up and down, which a list that is meant seldom does. */
export function decimalCommaWarnings(text: string): string[] {
  const list = text.slice(text.indexOf("=") + 1);
  const hasDecimalPoint = /(?<!\.)\.\d/.test(list);
  if (hasDecimalPoint || !/\d,\d/.test(list) || /[^\d\s,.:+-]/.test(list)) return [];
  const values = list.split(",").flatMap((item) => expand(item.trim()));
  const directions = new Set(pairs(values, (a, b) => Math.sign(Number(b) - Number(a))));
  const hasLeadingZero = /\d,0\d/.test(list);
  const spacesSomeCommas = /,\s/.test(list);
  if (directions.size === 1 && !directions.has(0) && !hasLeadingZero && !spacesSomeCommas) return [];
  const read = parseValues(list);
  const shown = [...read.slice(0, SHOWN_VALUES), ...(read.length > SHOWN_VALUES ? ["…"] : [])].join(", ");
  return [`--vary ${text} runs the values ${shown}. If these are decimal commas, write points: 0.5,1.5`];
}

export function parseShard(text: string): Shard {
  const [index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Expected I/N, with I from 1 to N.");
}

/** The shard's runs. Seeds change fastest and the first variation slowest; shards take the runs in turn. */
export function runsOf({ seeds, variations, shard }: Plan): Run[] {
  const total = variations.reduce((count, [, values]) => count * values.length, seeds.length);
  if (total > MAX_RUNS) throw new InputError(`the sweep has ${total} runs, and at most ${MAX_RUNS} are allowed`);
  const runs: Run[] = [];
  for (let at = shard.index - 1; at < total; at += shard.count) {
    let stride = total;
    const values = variations.map(([name, list]) => {
      stride /= list.length;
      return [name, list[Math.floor(at / stride) % list.length]];
    });
    runs.push({ number: at + 1, seed: seeds[at % seeds.length], values: Object.fromEntries(values) });
  }
  return runs;
}
