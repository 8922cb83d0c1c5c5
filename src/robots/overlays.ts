import * as z from "zod";
import { type Forward, overlayType } from "./parts.ts";
import { wrongCount } from "./services/service.ts";

const identifier = z.string().regex(/^[A-Za-z_]\w*$/, "expected letters, digits and _");

const mapping = z.union([
  identifier.transform((service) => ({ service, parameters: undefined, arguments: undefined })),
  z.strictObject({ service: identifier, parameters: z.array(identifier).default([]), arguments: z.array(z.json()) }),
]);

function forwardFor({ service, parameters, arguments: template }: z.output<typeof mapping>): Forward {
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
  properties: z.record(identifier, mapping),
  create: (services) =>
    Object.fromEntries(Object.entries(services).map(([name, target]) => [name, forwardFor(target)])),
  needs: (services) => Object.values(services).map(({ service }) => service),
});
