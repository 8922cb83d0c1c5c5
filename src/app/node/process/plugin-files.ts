import { pathToFileURL } from "node:url";
import * as z from "zod";
import { InputError, messageOf } from "../../../base/files/input-error.ts";
import { describeFailure } from "../../../sim/robots/devices/service.ts";
import type { Plugin } from "../../../sim/robots/plugin-api.ts";
import { Plugins } from "../../../sim/robots/plugins.ts";

const callable = z.custom((value) => typeof value === "function", "expected a function");
const byName = z.record(z.string(), callable);
const system = z.object({
  name: z.string().min(1),
  after: z.string().optional(),
  period: z.number().min(0).optional(),
  run: callable,
});
const plugin = z
  .strictObject({
    systems: z.array(system),
    sensors: byName,
    modifiers: byName,
    overlays: z.record(z.string(), byName),
  })
  .partial();

async function importPlugin(file: string): Promise<Plugin> {
  const module = await import(pathToFileURL(file).href).catch((error) => {
    throw new InputError(`cannot be loaded as a plugin: ${messageOf(error)}`, { file });
  });
  const { error } = plugin.safeParse(module.default);
  if (error) throw new InputError(`its default export is no plugin: ${describeFailure(error)}`, { file });
  return module.default;
}

/** Loads the files given with `--plugin`. Node runs each only once, however often this is called. */
export async function loadPlugins(files: readonly string[] = []): Promise<Plugins> {
  return new Plugins(await Promise.all(files.map(importPlugin)));
}
