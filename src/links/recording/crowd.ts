import * as z from "zod";
import { type ByteReader, type ByteWriter, Malformed } from "./bytes.ts";
import { columnsOf, Predictor, USER_LAYOUT } from "./predictor.ts";
import { type RecordedUser, ROLES } from "./sample.ts";

// A set of road users from sample to sample: who left, who came, and who moved otherwise than predicted.

type UserPredictor = Predictor<(typeof USER_LAYOUT.names)[number]>;

export const MAX_ROAD_USERS = 500_000;
const arrivals = z.array(z.tuple([z.int(), z.string(), z.string(), z.int().min(0)])).max(MAX_ROAD_USERS);

type Identity = Pick<RecordedUser, "serial" | "name" | "typeName" | "role">;

/** Road users as a writer takes them: as a table, since an object for each of thousands costs more than a tick has. */
export interface Crowd {
  /** The rows that hold someone. */
  rows: ArrayLike<number>;
  /** By row. */
  serials: ArrayLike<number>;
  /** One after the other, an equally long column for each number of `USER_LAYOUT`. */
  columns: Float64Array;
  identityOf(row: number): Identity;
}

export function crowdOf(users: readonly RecordedUser[]): Crowd {
  return {
    rows: [...users.keys()],
    serials: users.map(({ serial }) => serial),
    columns: columnsOf(USER_LAYOUT, users),
    identityOf: (row) => users[row],
  };
}

function observe(predictor: UserPredictor, { columns }: Crowd, row: number): void {
  predictor.observe(columns, row, columns.length / USER_LAYOUT.names.length);
}

export class CrowdWriter {
  /** In order of arrival, which is the order in the file. */
  private members: { serial: number; predictor: UserPredictor; seenIn: number }[] = [];
  private readonly bySerial = new Map<number, CrowdWriter["members"][number]>();
  private round = 0;

  write(output: ByteWriter, crowd: Crowd): void {
    const round = ++this.round;
    const newcomers: number[] = [];
    for (let at = 0; at < crowd.rows.length; at++) {
      const row = crowd.rows[at];
      const member = this.bySerial.get(crowd.serials[row]);
      if (member) {
        member.seenIn = round;
        observe(member.predictor, crowd, row);
      } else {
        newcomers.push(row);
      }
    }
    this.writeDepartures(output);
    this.writeArrivals(output, crowd, newcomers);
    let last = -1;
    this.members.forEach(({ predictor }, place) => {
      if (predictor.mask === 0) return;
      output.unsigned(place - last);
      predictor.write(output);
      last = place;
    });
    output.unsigned(0);
  }

  private writeDepartures(output: ByteWriter): void {
    let last = -1;
    this.members.forEach(({ serial, seenIn }, place) => {
      if (seenIn === this.round) return;
      this.bySerial.delete(serial);
      output.unsigned(place - last);
      last = place;
    });
    output.unsigned(0);
    if (last >= 0) this.members = this.members.filter(({ seenIn }) => seenIn === this.round);
  }

  private writeArrivals(output: ByteWriter, crowd: Crowd, rows: readonly number[]): void {
    output.unsigned(Number(rows.length > 0));
    if (rows.length === 0) return;
    const newcomers = rows.map(crowd.identityOf);
    output.json(newcomers.map(({ serial, name, typeName, role }) => [serial, name, typeName, ROLES.indexOf(role)]));
    for (const row of rows) {
      const member = { serial: crowd.serials[row], predictor: new Predictor(USER_LAYOUT), seenIn: this.round };
      observe(member.predictor, crowd, row);
      this.members.push(member);
      this.bySerial.set(member.serial, member);
    }
  }
}

/** Written out, so that all road users share one hidden class and are quick to copy. */
function newUser({ serial, name, typeName, role }: Identity): RecordedUser {
  // biome-ignore format: a table of zeros
  return {
    serial, name, typeName, role, shape: 0, colour: 0, length: 0, width: 0, height: 0, x: 0, y: 0, z: 0, heading: 0,
    pitch: 0, speed: 0, acceleration: 0, steer: 0, lean: 0, signals: 0, lane: 0, position: 0, lateral: 0, hidden: 0,
  };
}

export class CrowdReader {
  private members: (Identity & { predictor: UserPredictor })[] = [];

  read(input: ByteReader): RecordedUser[] {
    const gone = new Set(this.places(input));
    if (gone.size > 0) this.members = this.members.filter((_, place) => !gone.has(place));
    if (input.unsigned()) this.readArrivals(input);
    for (const place of this.places(input)) this.members[place].predictor.read(input);
    return this.members.map((member) => {
      const user = newUser(member);
      member.predictor.replay();
      member.predictor.fill(user);
      return user;
    });
  }

  private *places(input: ByteReader): Generator<number> {
    for (let place = -1, step = input.unsigned(); step > 0; step = input.unsigned()) {
      place += step;
      if (place >= this.members.length) throw new Malformed("a road user is not there");
      yield place;
    }
  }

  private readArrivals(input: ByteReader): void {
    const { data } = arrivals.safeParse(input.json());
    if (!data || this.members.length + data.length > MAX_ROAD_USERS) throw new Malformed("a bad list of road users");
    for (const [serial, name, typeName, role] of data) {
      this.members.push({
        serial,
        name,
        typeName,
        role: ROLES[role] ?? "traffic",
        predictor: new Predictor(USER_LAYOUT),
      });
    }
  }
}
