// SUMO's TraCI protocol: big-endian numbers, and messages that are a length followed by commands, each with its own.

const Type = {
  position2d: 0x01,
  position3d: 0x03,
  ubyte: 0x07,
  byte: 0x08,
  int: 0x09,
  double: 0x0b,
  text: 0x0c,
  texts: 0x0e,
  compound: 0x0f,
} as const;

const SIMULATION_STEP = 0x02;
const SUBSCRIBE = { first: 0xd0, last: 0xdf };
const GET = { first: 0xa0, last: 0xaf };
/** A result's id is its command's plus this. */
const RESULT_OFFSET = 0x10;
/** SUMO's mark for a number that is not given. */
export const UNSET = -1073741824;

export class TraciError extends Error {
  override readonly name = "TraciError";
}

type Bytes = number[];

function pack(size: number, write: (view: DataView) => void): Bytes {
  const bytes = new Uint8Array(size);
  write(new DataView(bytes.buffer));
  return [...bytes];
}

const rawInt = (value: number): Bytes => pack(4, (view) => view.setInt32(0, value));
const rawDouble = (value: number): Bytes => pack(8, (view) => view.setFloat64(0, value));

function rawText(value: string): Bytes {
  const bytes = new TextEncoder().encode(value);
  return [...rawInt(bytes.length), ...bytes];
}

/** Values with their type in front, as set commands take them. */
export const typed = {
  byte: (value: number): Bytes => [Type.byte, value & 0xff],
  int: (value: number): Bytes => [Type.int, ...rawInt(value)],
  double: (value: number): Bytes => [Type.double, ...rawDouble(value)],
  text: (value: string): Bytes => [Type.text, ...rawText(value)],
  texts: (values: readonly string[]): Bytes => [Type.texts, ...rawInt(values.length), ...values.flatMap(rawText)],
  compound: (...members: Bytes[]): Bytes => [Type.compound, ...rawInt(members.length), ...members.flat()],
};

export interface Command {
  id: number;
  content: Bytes;
}

/** Gets or, with a value, sets one variable of one object. */
export function variableCommand(id: number, variable: number, object: string, value: Bytes = []): Command {
  return { id, content: [variable, ...rawText(object), ...value] };
}

/** Has the variables sent now and after every step, for as long as the object exists. */
export function subscribeCommand(id: number, object: string, variables: readonly number[]): Command {
  return {
    id,
    content: [...rawDouble(UNSET), ...rawDouble(UNSET), ...rawText(object), variables.length, ...variables],
  };
}

/** One step or, given a time in seconds, all steps up to it. */
export function stepCommand(until = 0): Command {
  return { id: SIMULATION_STEP, content: rawDouble(until) };
}

export function encodeMessage(commands: readonly Command[]): Uint8Array {
  // The long form of a command's length suits every size.
  const body = commands.flatMap(({ id, content }) => [0, ...rawInt(content.length + 6), id, ...content]);
  return Uint8Array.from([...rawInt(body.length + 4), ...body]);
}

export type Value = number | string | number[] | string[];

/** Variables of one object. One that SUMO could not give is left out. */
export interface Result {
  /** The id of the get or subscribe command that asked. */
  command: number;
  object: string;
  values: Map<number, Value>;
}

export interface Answer {
  /** SUMO's complaint, if it refused the command. */
  error?: string;
  results: Result[];
}

/** Sends commands as one message, and gives the answer to each. A step must be the last of its message. */
export type Traci = (commands: readonly Command[]) => Promise<Answer[]>;

class Reader {
  private at = 0;
  private readonly view: DataView;
  private readonly decoder = new TextDecoder();

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  ubyte(): number {
    return this.view.getUint8(this.take(1));
  }

  int(): number {
    return this.view.getInt32(this.take(4));
  }

  double(): number {
    return this.view.getFloat64(this.take(8));
  }

  text(): string {
    const start = this.take(this.int());
    return this.decoder.decode(this.bytes.subarray(start, this.at));
  }

  /** Never trusts the count with an allocation: each item must really be there. */
  list<Item>(count: number, read: () => Item): Item[] {
    const items = [];
    while (items.length < count) items.push(read());
    return items;
  }

  /** Skips a command's length, in its short or long form, and gives its id. */
  commandId(): number {
    if (this.ubyte() === 0) this.int();
    return this.ubyte();
  }

  value(): Value {
    const type = this.ubyte();
    switch (type) {
      case Type.double:
        return this.double();
      case Type.int:
        return this.int();
      case Type.ubyte:
        return this.ubyte();
      case Type.byte:
        return this.view.getInt8(this.take(1));
      case Type.text:
        return this.text();
      case Type.texts:
        return this.list(this.int(), () => this.text());
      case Type.position2d:
      case Type.position3d:
        return this.list(type === Type.position2d ? 2 : 3, () => this.double());
      default:
        throw new TraciError(`SUMO sent a value of the unknown type ${type}`);
    }
  }

  private take(size: number): number {
    if (size < 0 || this.at + size > this.bytes.length) throw new TraciError("SUMO's answer is cut short");
    this.at += size;
    return this.at - size;
  }
}

function readSubscription(reader: Reader): Result {
  const command = reader.commandId() - RESULT_OFFSET;
  const object = reader.text();
  const values = new Map<number, Value>();
  for (let count = reader.ubyte(); count > 0; count--) {
    const [variable, status, value] = [reader.ubyte(), reader.ubyte(), reader.value()];
    if (status === 0) values.set(variable, value);
  }
  return { command, object, values };
}

function readVariable(reader: Reader): Result {
  const command = reader.commandId() - RESULT_OFFSET;
  const variable = reader.ubyte();
  return { command, object: reader.text(), values: new Map([[variable, reader.value()]]) };
}

function readAnswer(reader: Reader, { id }: Command): Answer {
  const [answered, status, description] = [reader.commandId(), reader.ubyte(), reader.text()];
  if (answered !== id) throw new TraciError(`SUMO answered command ${answered} in place of ${id}`);
  if (status !== 0) return { error: description || "refused", results: [] };
  if (id === SIMULATION_STEP) return { results: reader.list(reader.int(), () => readSubscription(reader)) };
  if (id >= SUBSCRIBE.first && id <= SUBSCRIBE.last) return { results: [readSubscription(reader)] };
  return { results: id >= GET.first && id <= GET.last ? [readVariable(reader)] : [] };
}

/** The answer to each command, from a message without its leading length. Throws only `TraciError`. */
export function decodeMessage(body: Uint8Array, commands: readonly Command[]): Answer[] {
  const reader = new Reader(body);
  return commands.map((command) => readAnswer(reader, command));
}
