import { dirname, resolve } from "pathe";
import {
  type EviSettings,
  PATH_KEYS,
  readIni,
  resolveSettings,
  SETTING_KEYS,
  type SettingsLayer,
} from "../../../evi/settings.ts";
import { readLimited } from "../../../scenario/file/data-file.ts";
import { printWarnings } from "../../cli/arguments.ts";
import { diskFiles } from "../disk-files.ts";

function layerOf(source: string, lookUp: (key: string) => string | undefined): SettingsLayer {
  const values = new Map<string, string>();
  for (const key of SETTING_KEYS) {
    const value = lookUp(key);
    if (value !== undefined) values.set(key, value.trim());
  }
  return { source, values };
}

async function fileLayer(file: string): Promise<SettingsLayer> {
  const layer = readIni(await readLimited(diskFiles, file), file);
  printWarnings(layer.warnings);
  for (const key of PATH_KEYS) {
    const path = layer.values.get(key) ?? "";
    if (!/^(none)?$/i.test(path)) layer.values.set(key, resolve(dirname(file), path));
  }
  return layer;
}

/** An `.evi.ini` if there is one, overridden by `EVI_<KEY>` in the environment, overridden by options. */
export async function loadSettings(
  file: string | undefined,
  options: Record<string, string | undefined>,
): Promise<EviSettings> {
  return resolveSettings([
    ...(file === undefined ? [] : [await fileLayer(file)]),
    layerOf("the environment", (key) => process.env[`EVI_${key.toUpperCase()}`]),
    layerOf("the command line", (key) => options[key]),
  ]);
}
