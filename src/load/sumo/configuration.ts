import type { FileSource } from "../../base/files/file-source.ts";
import { InputError, messageOf } from "../../base/files/input-error.ts";
import type { Warnings } from "../../base/files/warnings.ts";
import { xmlText } from "../../base/files/xml-text.ts";
import { MAX_NESTING, relativeTo } from "./read-xml.ts";
import { MAX_SCALE } from "./scale-demand.ts";
import { LATEST_MOMENT } from "./values.ts";
import { XmlElement } from "./xml-element.ts";

const MAX_CONFIGURATION_CHARACTERS = 2 ** 20;

/** What a `.sumocfg` says. Paths are ready to open. */
export interface SumoConfiguration {
  net?: string;
  additional: string[];
  routes: string[];
  begin?: number;
  end?: number;
  seed?: number;
  /** How many times the demand is made. */
  scale?: number;
  lightsOff?: boolean;
  /** Of every type that states none. */
  speedDeviation?: number;
}

const SYNONYMS = new Map([
  ["n", "net-file"],
  ["net", "net-file"],
  ["r", "route-files"],
  ["routes", "route-files"],
  ["a", "additional-files"],
  ["additional", "additional-files"],
  ["b", "begin"],
  ["e", "end"],
  ["srand", "seed"],
]);

/** Options that would change the traffic in SUMO. The rest concern its own window, outputs and numerics. */
const NOT_MODELLED =
  /^(load-state|lateral-resolution|max-num-vehicles|max-depart-delay|random-depart-offset|mesosim|weight-files|device\.rerouting\.probability|default\.(departlane|departspeed|carfollowmodel))$/;

interface Node {
  $?: Record<string, string>;
  $$?: Node[];
  "#name": string;
  _?: string;
}

async function parse(text: string, file: string): Promise<Node> {
  const { default: xml2js } = await import("xml2js");
  const options = { explicitRoot: false, explicitChildren: true, preserveChildrenOrder: true };
  const root = await xml2js.parseStringPromise(text, options).catch((error) => {
    const [, cause = messageOf(error), line] = /^(.*?)\.?\nLine: (\d+)/.exec(messageOf(error)) ?? [];
    const fault = /^Unclosed root|^Unexpected end/.test(cause) ? "is cut short" : "malformed XML";
    throw new InputError(`${fault}: ${cause.toLowerCase()}`, { file, line: Number(line ?? 0) + 1 });
  });
  if (!root?.["#name"]) throw new InputError("is empty", { file, line: 1 });
  return root;
}

/** The options by their long names, in whichever section they stand. */
function optionsIn(root: Node, text: string, file: string): Map<string, XmlElement> {
  // xml2js keeps no positions, but its elements come in the order of their tags.
  const bare = text.replace(/<!--.*?-->/gs, (comment) => comment.replace(/./g, " "));
  const options = new Map<string, XmlElement>();
  let [at, line] = [0, 1];
  const visit = (node: Node, depth: number): void => {
    const name = node["#name"];
    const next = Math.max(at, bare.indexOf(`<${name}`, at) + 1);
    line += bare.slice(at, next).split("\n").length - 1;
    at = next;
    const element = new XmlElement(name, { value: (node.$?.value ?? node.$?.v ?? node._)?.trim() }, { file, line });
    if (depth > MAX_NESTING) element.fail(`is nested deeper than the limit of ${MAX_NESTING}`);
    if (element.has("value")) options.set(SYNONYMS.get(name) ?? name, element);
    for (const child of node.$$ ?? []) visit(child, depth + 1);
  };
  visit(root, 1);
  return options;
}

async function wholeText(files: FileSource, file: string): Promise<string> {
  let text = "";
  for await (const piece of xmlText(files, file)) {
    text += piece;
    if (text.length > MAX_CONFIGURATION_CHARACTERS) {
      throw new InputError("is not a SUMO configuration: it is larger than the limit of 1 MB for one", { file });
    }
  }
  return text;
}

export async function exists(files: FileSource, path: string): Promise<boolean> {
  const stream = await files.open(path);
  await stream?.cancel();
  return stream !== undefined;
}

/** SUMO writes percent codes for some characters of a path, such as `%20` for a space. */
async function pathsOf(files: FileSource, option: XmlElement | undefined): Promise<string[]> {
  if (!option) return [];
  const paths: string[] = [];
  for (const written of option.raw("value").split(/[,;]/)) {
    if (written.trim() === "") continue;
    let path = relativeTo(option.place.file, written.trim());
    if (!(await exists(files, path))) path = path.replace(/%[2-7][0-9A-F]/gi, decodeURIComponent);
    if (!(await exists(files, path))) option.fail(`names ${path}, but there is no such file`);
    paths.push(path);
  }
  return paths;
}

function atMost(limit: number, option: XmlElement | undefined, value: number | undefined): number | undefined {
  return (value ?? 0) <= limit ? value : option?.expected("value", `within the limit of ${limit}`);
}

/** `wanted` says which of its lists of files to look for. */
export async function readConfiguration(
  files: FileSource,
  file: string,
  warnings: Warnings,
  wanted = { net: true, routes: true },
): Promise<SumoConfiguration> {
  const text = await wholeText(files, file);
  const root = await parse(text, file);
  const options = optionsIn(root, text, file);
  if (!options.has("net-file") && wanted.net) {
    throw new InputError(`is not a SUMO configuration: its <${root["#name"]}> names no net-file`, { file, line: 1 });
  }
  for (const name of options.keys()) if (NOT_MODELLED.test(name)) warnings.add(`The option ${name} is not modelled`);
  if ([...options.keys()].some((name) => name.endsWith("-output"))) {
    warnings.add("A configuration's outputs are not written: use --fcd-output, --tripinfo-output or --tls-output");
  }
  const [begin, scale] = [options.get("begin"), options.get("scale")];
  const atLeastZero = (value: number | undefined): number | undefined => ((value ?? -1) < 0 ? undefined : value);
  return {
    net: wanted.net ? (await pathsOf(files, options.get("net-file")))[0] : undefined,
    additional: await pathsOf(files, options.get("additional-files")),
    routes: wanted.routes ? await pathsOf(files, options.get("route-files")) : [],
    begin: atMost(LATEST_MOMENT, begin, atLeastZero(begin?.time("value"))),
    end: atLeastZero(options.get("end")?.time("value")),
    seed: options.get("seed")?.number("value"),
    scale: atMost(MAX_SCALE, scale, scale?.nonNegative("value")),
    lightsOff: options.get("tls.all-off")?.flag("value", false),
    speedDeviation: atLeastZero(options.get("default.speeddev")?.number("value")),
  };
}
