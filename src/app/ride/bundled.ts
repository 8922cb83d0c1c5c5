import menuEntries from "kerbside:menu";
import bundledTexts from "kerbside:scenarios";
import { type FileSource, memoryFiles } from "../../base/files/file-source.ts";
import type { Menu } from "../../model/frames/messages.ts";

const SUFFIX = ".scenario.yaml";
export const STUDY_SUFFIX = ".study.yaml";
export const DEFAULT_SCENARIO = "town";

/** The folder `scenarios/`, which the build puts into every program. */
const bundledFiles: FileSource = memoryFiles(
  Object.fromEntries(Object.entries(bundledTexts).map(([path, text]) => [path, new TextEncoder().encode(text)])),
);

const defaultFirst = (a: string, b: string): number => Number(b === DEFAULT_SCENARIO) - Number(a === DEFAULT_SCENARIO);

export function bundledNames(suffix: string = SUFFIX): string[] {
  return Object.keys(bundledTexts)
    .filter((path) => path.endsWith(suffix) && !path.includes("/"))
    .map((path) => path.slice(0, -suffix.length))
    .sort(defaultFirst);
}

export function findBundled(name: string, suffix: string = SUFFIX): { files: FileSource; entry: string } | undefined {
  return bundledNames(suffix).includes(name) ? { files: bundledFiles, entry: name + suffix } : undefined;
}

export function bundledMenu(): Menu["scenarios"] {
  return [...menuEntries].sort((a, b) => defaultFirst(a.id, b.id));
}
