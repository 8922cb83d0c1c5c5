import { messageOf } from "../../base/files/input-error.ts";
import type { ServiceCall } from "./devices/service.ts";

export type RequestLine =
  | { kind: "call"; id: string; component: string; service: string; args: unknown[] }
  | { kind: "cancel"; id: string }
  | { kind: "malformed"; id: string; cause: string };

/** Deeper arguments could only serve to overflow the stack. */
const MAX_NESTING = 32;

function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_NESTING || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

/** `ID COMPONENT SERVICE [JSON list]` or `ID cancel`. */
export function parseRequest(line: string): RequestLine {
  const [, id = "", component, service, json] = /^(\S+)\s*(\S*)\s*(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  if (component === "cancel" && !service) return { kind: "cancel", id };
  if (!service) return { kind: "malformed", id, cause: "expected ID COMPONENT SERVICE [ARGUMENTS], or ID cancel" };
  try {
    const args: unknown = JSON.parse(json || "[]");
    if (Array.isArray(args) && !isTooDeep(args, 1)) return { kind: "call", id, component, service, args };
    return { kind: "malformed", id, cause: `the arguments must be a JSON list, at most ${MAX_NESTING} deep` };
  } catch (error) {
    return { kind: "malformed", id, cause: `the arguments are not JSON: ${messageOf(error)}` };
  }
}

export function replyLine(id: string, { status, value }: Pick<ServiceCall, "status" | "value">): string {
  return value === undefined ? `${id} ${status}\n` : `${id} ${status} ${JSON.stringify(value)}\n`;
}

/** Undefined for a line that is not a JSON object. */
export function parseObjectLine(line: string): Record<string, unknown> | undefined {
  const value = parseJsonLine(line);
  return typeof value === "object" && value !== null && !Array.isArray(value)
    ? (value as Record<string, unknown>)
    : undefined;
}

/** Python writes numbers that are not finite as bare words, which JSON lacks. They become null here. */
export function parseJsonLine(line: string): unknown {
  try {
    return JSON.parse(line.replace(/"(?:[^"\\]|\\.)*"?|(-?Infinity|NaN)/g, (match, word) => (word ? "null" : match)));
  } catch {
    return undefined;
  }
}
