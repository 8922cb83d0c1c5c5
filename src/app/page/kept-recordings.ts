import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { RecordingLabel } from "../../model/frames/messages.ts";

const DATABASE = "kerbside";
const VERSION = 1;

export interface KeptRecording extends RecordingLabel {
  /** All pages opened from files may share one storage, so each recording names the game that made it. */
  game: string;
}

interface Schema extends DBSchema {
  recordings: { key: string; value: KeptRecording };
  /** By recording and place within it. */
  pieces: { key: [string, number]; value: Uint8Array };
}

function piecesOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]);
}

/** Recordings in the browser's storage, written as they are made. Each stays in memory too until it is stored whole. */
export class KeptRecordings {
  /** Whether the browser has refused the last piece, as when it is full or keeps nothing. */
  isRefused = false;
  private readonly unstored = new Map<string, { recording: KeptRecording; pieces: Uint8Array[] }>();
  private connection: Promise<IDBPDatabase<Schema>> | undefined;

  async add(recording: KeptRecording, piece: Uint8Array): Promise<void> {
    const pieces = this.unstored.get(recording.id)?.pieces ?? [];
    pieces.push(piece);
    this.unstored.set(recording.id, { recording, pieces });
    try {
      await this.store(recording, pieces);
      if (recording.isFinished) this.unstored.delete(recording.id);
      this.isRefused = false;
    } catch {
      this.isRefused = true;
    }
  }

  /** Newest first. */
  async list(): Promise<KeptRecording[]> {
    const stored = await this.database()
      .then((database) => database.getAll("recordings"))
      .catch(() => []);
    const inMemory = [...this.unstored.values()].map(({ recording }) => recording);
    return [...inMemory, ...stored.filter(({ id }) => !this.unstored.has(id))].sort(
      (a, b) => b.startedAt - a.startedAt,
    );
  }

  /** Whether this page is still adding to it. */
  isGrowing(id: string): boolean {
    return this.unstored.get(id)?.recording.isFinished === false;
  }

  /** Those that would go with the page. */
  atRisk(): string[] {
    return this.isRefused ? [...this.unstored.keys()] : [];
  }

  async pieces(id: string): Promise<Uint8Array[]> {
    return this.unstored.get(id)?.pieces ?? (await this.database()).getAll("pieces", piecesOf(id));
  }

  async delete(id: string): Promise<void> {
    this.unstored.delete(id);
    const change = (await this.database()).transaction(["recordings", "pieces"], "readwrite");
    await Promise.all([
      change.objectStore("recordings").delete(id),
      change.objectStore("pieces").delete(piecesOf(id)),
      change.done,
    ]);
  }

  /** Writes whatever the storage lacks, which makes up for a refusal, and for a deletion from another tab. */
  private async store(recording: KeptRecording, pieces: Uint8Array[]): Promise<void> {
    const change = (await this.database()).transaction(["recordings", "pieces"], "readwrite");
    const stored = change.objectStore("pieces");
    const writeRest = async (): Promise<unknown> => {
      const from = ((await stored.openKeyCursor(piecesOf(recording.id), "prev"))?.key[1] ?? -1) + 1;
      return Promise.all(pieces.slice(from).map((piece, index) => stored.put(piece, [recording.id, from + index])));
    };
    await Promise.all([writeRest(), change.objectStore("recordings").put(recording), change.done]);
  }

  private async database(): Promise<IDBPDatabase<Schema>> {
    this.connection ??= openDB<Schema>(DATABASE, VERSION, {
      upgrade(database) {
        database.createObjectStore("recordings", { keyPath: "id" });
        database.createObjectStore("pieces");
      },
    });
    return this.connection;
  }
}
