import * as z from "zod";
import { messageOf } from "../../../base/files/input-error.ts";

export type CallStatus = "PENDING" | "SUCCESS" | "FAILED" | "PREEMPTED";

/** One request, from when it is made until it has its answer. */
export class ServiceCall {
  status: CallStatus = "PENDING";
  /** The result, or a failure's message. */
  value: unknown;

  constructor(
    readonly component: string,
    readonly service: string,
    readonly args: readonly unknown[],
    /** Whoever asked. A caller's new `sleep` preempts only its own. */
    readonly caller: object,
    private readonly settled: (call: ServiceCall) => void = () => {},
  ) {}

  /** Only the first answer counts. */
  settle(status: Exclude<CallStatus, "PENDING">, value?: unknown): void {
    if (this.status !== "PENDING") return;
    this.status = status;
    this.value = value;
    this.settled(this);
  }
}

/** What an asynchronous service returns. It keeps the call, and settles it later. */
export const LATER = Symbol("later");

/** Returns the result, or throws an error whose message is the failure. */
export type Service = (args: readonly unknown[], call: ServiceCall) => unknown;
export type Services = Record<string, Service>;

export const wrongCount = (expected: string, got: number): Error =>
  // pymorse looks for these very words.
  new Error(`wrong # of parameters: expected ${expected}, got ${got}`);

/** A service whose arguments are checked, and come by name. Optional parameters stand last. */
export function service<Shape extends Record<string, z.ZodType>>(
  parameters: Shape,
  run: (args: z.output<z.ZodObject<Shape>>, call: ServiceCall) => unknown,
): Service {
  const names = Object.keys(parameters);
  const required = names.filter((name) => !parameters[name].safeParse(undefined).success).length;
  const schema = z.object(parameters);
  return (args, call) => {
    if (args.length < required || args.length > names.length) {
      throw wrongCount(`(${names.map((name, at) => (at < required ? name : `${name}?`)).join(", ")})`, args.length);
    }
    // Python's None stands for an argument left out.
    return run(schema.parse(Object.fromEntries(args.map((value, at) => [names[at], value ?? undefined]))), call);
  };
}

export function describeFailure(error: unknown): string {
  if (!(error instanceof z.ZodError)) return messageOf(error);
  return error.issues.map(({ path, message }) => [...path, message].join(": ")).join("; ");
}

export const coordinate = z.number().min(-1e8).max(1e8);
export const vector = z.tuple([coordinate, coordinate, coordinate]);
