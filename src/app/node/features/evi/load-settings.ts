import { dirname, resolve } from "pathe";
import { readLimited } from "../../../../base/data/data-file.ts";
import {
  type EviSettings,
  PATH_KEYS,
  readIni,
  resolveSettings,
  SETTING_KEYS,
  type SettingsLayer,
} from "../../../../links/evi/settings.ts";
import { printWarnings } from "../../process/arguments.ts";
import { diskFiles } from "../../process/disk-files.ts";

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
