import * as z from "zod";
import { type ByteReader, type ByteWriter, Malformed } from "./bytes.ts";
import { isBeyond, numbersOf, USER_LAYOUT, userFrom } from "./layouts.ts";
import { Predictor } from "./predictor.ts";
import { type Identity, type RecordedUser, ROLES } from "./sample.ts";

// A set of road users from sample to sample: who left, who came, and who moved otherwise than predicted.

export const MAX_ROAD_USERS = 500_000;
const arrivals = z.array(z.tuple([z.int(), z.string(), z.string(), z.int().min(0)])).max(MAX_ROAD_USERS);

/** Road users as a writer takes them: as a table, since an object for each of thousands costs more than a tick has. */
export interface Crowd {
  /** The rows that hold someone. Whoever changes rows is written as leaving and coming back. */
  rows: ArrayLike<number>;
  /** By row. */
  serials: ArrayLike<number>;
  /** One after the other, a column of `height` rows for each number of `USER_LAYOUT`. */
  columns: Float64Array;
  height: number;
  identityOf(row: number): Identity;
}

export function crowdOfOne(user: RecordedUser): Crowd {
  return {
    rows: [0],
    serials: [user.serial],
    columns: numbersOf(USER_LAYOUT, user),
    height: 1,
    identityOf: () => user,
  };
}

/** A row of a crowd, and whoever holds it. */
class Seat {
  readonly predictor = new Predictor(USER_LAYOUT);
  serial = 0;
  /** The last round in which its holder was there. */
  seenIn = -1;

  constructor(readonly row: number) {}
}

export class CrowdWriter {
  /** By row. They outlast a restart, which would otherwise make thousands in one tick. */
  private readonly seats: Seat[] = [];
  /** In order of arrival, which is the order in the file. */
  private readonly members: Seat[] = [];
  private round = 0;

  /** What is written from here on can be read without what came before. */
  restart(): void {
    this.members.length = 0;
    this.round++;
  }

  write(output: ByteWriter, crowd: Crowd): void {
    const { rows, serials, columns, height } = crowd;
    const round = ++this.round;
    const newcomers: Seat[] = [];
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      while (this.seats.length <= row) this.seats.push(new Seat(this.seats.length));
      const seat = this.seats[row];
      if (seat.seenIn === round - 1 && seat.serial === serials[row]) seat.seenIn = round;
      else newcomers.push(seat);
    }
    this.writeDepartures(output);
    this.writeArrivals(output, crowd, newcomers);
    for (let place = 0, last = -1; place < this.members.length; place++) {
      const { predictor, row } = this.members[place];
      if (!predictor.observe(columns, row, height)) continue;
      output.unsigned(place - last);
      predictor.write(output);
      last = place;
    }
    output.unsigned(0);
  }

  private writeDepartures(output: ByteWriter): void {
    const { members, round } = this;
    let staying = 0;
    for (let place = 0, last = -1; place < members.length; place++) {
      if (members[place].seenIn === round) {
        members[staying++] = members[place];
      } else {
        output.unsigned(place - last);
        last = place;
      }
    }
    output.unsigned(0);
    if (staying < members.length) members.length = staying;
  }

  private writeArrivals(output: ByteWriter, crowd: Crowd, newcomers: readonly Seat[]): void {
    output.unsigned(Number(newcomers.length > 0));
    if (newcomers.length === 0) return;
    const listed = newcomers.map((seat) => {
      const { serial, name, typeName, role } = crowd.identityOf(seat.row);
      seat.serial = serial;
      seat.seenIn = this.round;
      seat.predictor.restart();
      this.members.push(seat);
      return [serial, name, typeName, ROLES.indexOf(role)];
    });
    output.json(listed);
  }
}

/** Whom a reader asks for: those within `range` metres of the rider, and those of these names wherever they are. */
export interface Company {
  range: number;
  names?: ReadonlySet<string>;
}

interface Member {
  identity: Identity;
  isNamed: boolean;
  predictor: Predictor;
  /** As last read. Whoever has not changed since is given out again. */
  user: RecordedUser | undefined;
}

export class CrowdReader {
  private members: Member[] = [];

  constructor(private readonly company?: Company) {}

  /** Whether asked for or not. */
  get size(): number {
    return this.members.length;
  }

  /** Without a rider it gives everyone. */
  read(input: ByteReader, rider?: RecordedUser): RecordedUser[] {
    let listed = this.nextPlace(input, -1);
    if (listed >= 0) {
      this.members = this.members.filter((_, place) => {
        if (place !== listed) return true;
        listed = this.nextPlace(input, place);
        return false;
      });
    }
    if (input.unsigned()) this.readArrivals(input);
    listed = this.nextPlace(input, -1);
    const users: RecordedUser[] = [];
    const range = this.company?.range ?? Number.POSITIVE_INFINITY;
    for (let place = 0; place < this.members.length; place++) {
      const member = this.members[place];
      const hasChanged = member.predictor.replay(place === listed ? input.unsigned() : 0, input);
      if (place === listed) listed = this.nextPlace(input, place);
      if (hasChanged) member.user = undefined;
      if (rider && !member.isNamed && isBeyond(member.predictor, rider, range)) continue;
      member.user ??= userFrom(member.identity, member.predictor);
      users.push(member.user);
    }
    return users;
  }

  /** -1 at the end of a list of places. */
  private nextPlace(input: ByteReader, last: number): number {
    const step = input.unsigned();
    if (last + step >= this.members.length) throw new Malformed("a road user is not there");
    return step > 0 ? last + step : -1;
  }

  private readArrivals(input: ByteReader): void {
    const { data } = arrivals.safeParse(input.json());
    if (!data || this.members.length + data.length > MAX_ROAD_USERS) throw new Malformed("a bad list of road users");
    for (const [serial, name, typeName, role] of data) {
      const identity = { serial, name, typeName, role: ROLES[role] ?? "traffic" };
      const isNamed = this.company?.names?.has(name) ?? false;
      this.members.push({ identity, isNamed, predictor: new Predictor(USER_LAYOUT), user: undefined });
    }
  }
}
