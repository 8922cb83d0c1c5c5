import { type ByteReader, type ByteWriter, Malformed } from "./bytes.ts";
import { isBeyond, USER_LAYOUT, userFrom } from "./layouts.ts";
import { Predictor } from "./predictor.ts";
import { type Identity, type RecordedUser, ROLES } from "./sample.ts";

// A set of road users from sample to sample: who left, who came, and who moved otherwise than predicted.

export const MAX_ROAD_USERS = 500_000;
const FIELDS = USER_LAYOUT.names.length;

/** Checked without a schema, which took 3 % of an analysis. */
function isArrival(entry: unknown): entry is [serial: number, name: string, typeName: string, role: number] {
  if (!Array.isArray(entry) || entry.length !== 4) return false;
  const [serial, name, typeName, role] = entry;
  const areTexts = typeof name === "string" && typeof typeName === "string";
  return areTexts && Number.isSafeInteger(serial) && Number.isSafeInteger(role) && role >= 0;
}

/** Road users as a writer takes them: by rows, since an object for each of thousands costs more than a tick has. */
export interface Crowd {
  /** The rows that hold someone. Whoever changes rows is written as leaving and coming back. */
  readonly rows: readonly number[];
  serialOf(row: number): number;
  identityOf(row: number): Identity;
  /** Puts those of `USER_LAYOUT` into `numbers`, from `at` on. */
  copyNumbers(row: number, numbers: Float64Array, at: number): void;
}

export class CrowdWriter {
  private readonly predictor = new Predictor(USER_LAYOUT);
  /** Rows, in order of arrival, which is the order in the file. */
  private readonly members: number[] = [];
  /** By row: its last holder, and the last round in which they were there. */
  private readonly serials: number[] = [];
  private readonly seenIn: number[] = [];
  /** By row: its last holder in a list of arrivals. Thousands arrive anew with each key chunk. */
  private readonly entries: string[] = [];
  private round = 0;
  /** The members' numbers in the last round, how many of the members have been looked at, and the last who was listed. */
  private numbers = new Float64Array(FIELDS);
  private done = 0;
  private lastListed = -1;

  /** What is written from here on can be read without what came before. */
  restart(): void {
    this.members.length = 0;
    this.round++;
  }

  /** Writes who has left and come, and keeps everyone's numbers for `proceed`. */
  begin(output: ByteWriter, crowd: Crowd): void {
    const { members } = this;
    const newcomers = this.callRoll(crowd);
    this.writeDepartures(output);
    output.unsigned(Number(newcomers.length > 0));
    if (newcomers.length > 0) output.text(`[${newcomers.map((row) => this.admit(row, crowd))}]`);
    if (this.numbers.length < FIELDS * members.length) this.numbers = new Float64Array(2 * FIELDS * members.length);
    for (let place = 0; place < members.length; place++)
      crowd.copyNumbers(members[place], this.numbers, FIELDS * place);
    this.done = 0;
    this.lastListed = -1;
  }

  /** Writes how up to `most` more members moved. True when the round is complete. */
  proceed(output: ByteWriter, most = Number.POSITIVE_INFINITY): boolean {
    const { members, predictor, numbers } = this;
    const end = Math.min(members.length, this.done + most);
    for (let place = this.done; place < end; place++) {
      if (!predictor.observe(numbers, members[place], FIELDS * place)) continue;
      output.unsigned(place - this.lastListed);
      predictor.write(output);
      this.lastListed = place;
    }
    this.done = end;
    if (end === members.length) output.unsigned(0);
    return end === members.length;
  }

  /** Gives the rows of those who were not there in the last round. */
  private callRoll(crowd: Crowd): number[] {
    const { rows } = crowd;
    const { seenIn } = this;
    const round = ++this.round;
    const newcomers: number[] = [];
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      while (seenIn.length <= row) for (const byRow of [seenIn, this.serials]) byRow.push(-1);
      if (seenIn[row] === round - 1 && this.serials[row] === crowd.serialOf(row)) seenIn[row] = round;
      else newcomers.push(row);
    }
    return newcomers;
  }

  private writeDepartures(output: ByteWriter): void {
    const { members, seenIn, round } = this;
    let staying = 0;
    for (let place = 0, last = -1; place < members.length; place++) {
      if (seenIn[members[place]] === round) {
        members[staying++] = members[place];
      } else {
        output.unsigned(place - last);
        last = place;
      }
    }
    output.unsigned(0);
    if (staying < members.length) members.length = staying;
  }

  /** Gives their entry in the list of arrivals. */
  private admit(row: number, crowd: Crowd): string {
    if (this.serials[row] !== crowd.serialOf(row)) {
      const { serial, name, typeName, role } = crowd.identityOf(row);
      this.serials[row] = serial;
      this.entries[row] = JSON.stringify([serial, name, typeName, ROLES.indexOf(role)]);
    }
    this.seenIn[row] = this.round;
    this.predictor.restart(row);
    this.members.push(row);
    return this.entries[row];
  }
}

/** Whom a reader asks for: those within `range` metres of the rider, and those of these names wherever they are. */
export interface Company {
  range: number;
  names?: ReadonlySet<string>;
}

interface Member extends Identity {
  isNamed: boolean;
  row: number;
  /** As last read. Whoever has not changed since is given out again. */
  user: RecordedUser | undefined;
}

export class CrowdReader {
  private readonly predictor = new Predictor(USER_LAYOUT);
  private members: Member[] = [];
  private readonly freeRows: number[] = [];

  constructor(private readonly company?: Company) {}

  /** Whether asked for or not. */
  get size(): number {
    return this.members.length;
  }

  /** Without a rider it gives everyone. */
  read(input: ByteReader, rider?: RecordedUser): RecordedUser[] {
    this.advance(input);
    const users: RecordedUser[] = [];
    const range = this.company?.range ?? Number.POSITIVE_INFINITY;
    for (const member of this.members) {
      if (!rider || member.isNamed || !isBeyond(this.predictor, member.row, rider, range))
        users.push(this.userOf(member));
    }
    return users;
  }

  /** For the rider, who is a crowd of one. */
  readOne(input: ByteReader): RecordedUser {
    this.advance(input);
    if (this.members.length !== 1) throw new Malformed("a sample has not exactly one rider");
    return this.userOf(this.members[0]);
  }

  private userOf(member: Member): RecordedUser {
    member.user ??= userFrom(member, this.predictor, member.row);
    return member.user;
  }

  private advance(input: ByteReader): void {
    const firstGone = this.nextPlace(input, -1);
    if (firstGone >= 0) this.readDepartures(input, firstGone);
    if (input.unsigned()) this.readArrivals(input);
    for (let place = 0, listed = this.nextPlace(input, -1); place < this.members.length; place++) {
      const member = this.members[place];
      if (this.predictor.replay(place === listed ? input.unsigned() : 0, input, member.row)) member.user = undefined;
      if (place === listed) listed = this.nextPlace(input, place);
    }
  }

  /** -1 at the end of a list of places. */
  private nextPlace(input: ByteReader, last: number): number {
    const step = input.unsigned();
    if (last + step >= this.members.length) throw new Malformed("a road user is not there");
    return step > 0 ? last + step : -1;
  }

  private readDepartures(input: ByteReader, first: number): void {
    let gone = first;
    this.members = this.members.filter(({ row }, place) => {
      if (place !== gone) return true;
      this.freeRows.push(row);
      gone = this.nextPlace(input, place);
      return false;
    });
  }

  private readArrivals(input: ByteReader): void {
    const listed = input.json();
    if (!Array.isArray(listed) || !listed.every(isArrival) || this.members.length + listed.length > MAX_ROAD_USERS)
      throw new Malformed("a bad list of road users");
    for (const [serial, name, typeName, role] of listed) {
      const row = this.freeRows.pop() ?? this.members.length;
      const isNamed = this.company?.names?.has(name) ?? false;
      this.predictor.restart(row);
      this.members.push({ serial, name, typeName, role: ROLES[role] ?? "traffic", isNamed, row, user: undefined });
    }
  }
}
