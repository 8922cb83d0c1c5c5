import type * as z from "zod";
import { type aliasMapping, PART_TYPES } from "../../../model/robots/part-types.ts";
import { type Forward, overlayType } from "./parts.ts";
import { wrongCount } from "./service.ts";

function forwardFor({ service, parameters, arguments: template }: z.output<typeof aliasMapping>): Forward {
  if (!parameters) return (...args) => [service, ...args];
  return (...args) => {
    if (args.length !== parameters.length) throw wrongCount(`(${parameters.join(", ")})`, args.length);
    const fill = (item: unknown): unknown =>
      parameters.includes(item as string) ? args[parameters.indexOf(item as string)] : item;
    return [service, ...template.map(fill)];
  };
}

/** Offers services under other names, and with other arguments: a parameter's name stands for its value. */
export const alias = overlayType({
  ...PART_TYPES.overlay.alias,
  create: (services) =>
    Object.fromEntries(Object.entries(services).map(([name, target]) => [name, forwardFor(target)])),
  needs: (services) => Object.values(services).map(({ service }) => service),
});
