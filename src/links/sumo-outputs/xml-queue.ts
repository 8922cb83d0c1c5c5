import { ByteQueue } from "../recording/byte-queue.ts";

const POWERS_OF_TEN = [1, 10, 100, 1000];
const [ZERO, MINUS, POINT, QUOTE] = [48, 45, 46, 34];
/** Anything that cannot stand as it is in an attribute's value. */
const NOT_PLAIN = /[^ !#-%'-;=?-~]/;
const UTF8 = new TextEncoder();

/** XML has no way to write most control characters. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^ -\uFFFD]/g, "\uFFFD");
}

/** XML on its way to a file, written straight into bytes: several times faster than by way of strings. */
export class XmlQueue extends ByteQueue {
  /** Our own ASCII markup. */
  markup(text: string): this {
    this.reserve(text.length);
    const { bytes, length } = this;
    for (let at = 0; at < text.length; at++) bytes[length + at] = text.charCodeAt(at);
    this.length += text.length;
    return this;
  }

  /** An attribute with any text as its value. */
  text(name: string, value: string): this {
    this.markup(" ").markup(name).markup('="');
    if (!NOT_PLAIN.test(value)) return this.markup(value).markup('"');
    this.append(UTF8.encode(escaped(value)));
    return this.markup('"');
  }

  /** An attribute with a number of up to three decimals. */
  number(name: string, value: number, decimals = 2): this {
    this.markup(" ").markup(name).markup('="');
    let rest = Math.round(Math.abs(value) * POWERS_OF_TEN[decimals]);
    if (!(rest < 2 ** 31)) return this.markup(value.toFixed(decimals)).markup('"');
    this.reserve(16);
    const { bytes } = this;
    if (value < 0 && rest > 0) bytes[this.length++] = MINUS;
    let digits = 1;
    for (let limit = 10; limit <= rest || digits <= decimals; limit *= 10) digits++;
    let at = this.length + digits + Math.min(decimals, 1);
    this.length = at + 1;
    bytes[at] = QUOTE;
    for (let digit = 0; digit < digits; digit++) {
      if (digit === decimals && digit > 0) bytes[--at] = POINT;
      bytes[--at] = ZERO + ((rest | 0) % 10);
      rest = ((rest | 0) / 10) | 0;
    }
    return this;
  }
}
