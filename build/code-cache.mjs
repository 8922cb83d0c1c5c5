import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

// Node 20 can keep compiled code only for scripts. The build makes each shared chunk one, and saves its code beside it. The names of
// both hold a hash of the source, so the code is never stale.

/** V8 would take code from any Node with its version number, though that of another platform or patch may crash it. */
const MAKER = `${process.version}-${process.platform}-${process.arch}`;

const scripts = new Map();

/** The value of a script that the build wrote beside this program. */
export function runScript(name) {
  const url = new URL(name, import.meta.url);
  const cache = new URL(`${name}.${MAKER}.cache`, url);
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(url, "utf8"), { filename: url.href, cachedData });
  scripts.set(cache, script);
  return script.runInThisContext();
}

/** Saves the code of the functions that have run so far. */
export function saveCode() {
  for (const [cache, script] of scripts) writeFileSync(cache, script.createCachedData());
}
