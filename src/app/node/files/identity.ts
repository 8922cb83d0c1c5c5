import { type BigIntStats, fstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** Undefined where nothing can be found. Links are followed. */
export function statOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Where a path leads once its links are followed, even if the file has yet to be made. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? resolve(path) : join(realPathOf(dirname(path)), basename(path));
  }
}

/** The same for every name of one file: through links, hard links and, where the system ignores it, letter case. */
export function identityOf(path: string): string {
  const found = statOf(path);
  // Some network drives number no files.
  if (found?.ino) return `${found.dev}:${found.ino}`;
  return ["win32", "darwin"].includes(process.platform) ? realPathOf(path).toLowerCase() : realPathOf(path);
}

/** A pipe or a device holds nothing that could be overwritten. */
export function isStream(path: string): boolean {
  const found = statOf(path);
  return Boolean(found?.isFIFO() || found?.isCharacterDevice());
}

/** Whether it is a file into which the shell has redirected this descriptor: 1 for standard output, 2 for errors. */
export function isRedirectOf(descriptor: 1 | 2, path: string): boolean {
  const [found, { dev, ino }] = [statOf(path), fstatSync(descriptor, { bigint: true })];
  return Boolean(found?.isFile() && found.dev === dev && found.ino === ino);
}
