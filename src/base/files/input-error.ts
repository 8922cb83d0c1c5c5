export interface Place {
  file: string;
  line?: number;
  column?: number;
}

export function describePlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

/** A fault in what the user gave us. It is shown as its message alone, and a command exits with status 2. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(cause: string, place?: Place) {
    super(place ? `${describePlace(place)}: ${cause}` : cause);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
