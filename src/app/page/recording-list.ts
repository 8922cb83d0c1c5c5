import { storeChunk } from "../../links/recording/chunks.ts";
import { endChunk } from "../../links/recording/writer.ts";
import type { RecordingLabel } from "../../model/frames/messages.ts";
import { SAVED_DURING_RIDE } from "../../model/frames/ride-ends.ts";
import { byId, element } from "../../view/dom.ts";
import { saveFile } from "./files.ts";
import { type KeptRecording, KeptRecordings } from "./kept-recordings.ts";
import { words } from "./words.ts";

function caption({ startedAt, seconds, isFinished, isAbandoned }: KeptRecording): string {
  const when = new Date(startedAt).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return [
    when,
    `${Math.round(seconds)} s`,
    ...(isFinished ? [] : [words.cutOff]),
    ...(isAbandoned ? [words.endedEarly] : []),
  ].join(" · ");
}

/** Lists the rides that this browser keeps, and hands them over as files. */
export class RecordingList {
  /** A bundled game lists only its own. The full game lists all, so that none is ever out of reach. */
  game = "";
  private readonly kept = new KeptRecordings();
  private readonly downloaded = new Set<string>();
  private latest: KeptRecording | undefined;

  constructor() {
    addEventListener("beforeunload", (event) => {
      if (this.kept.atRisk().some((id) => !this.downloaded.has(id))) event.preventDefault();
    });
  }

  async receive(label: RecordingLabel, piece: Uint8Array): Promise<void> {
    this.latest = { ...label, game: this.game };
    this.downloaded.delete(label.id);
    byId("download").hidden = false;
    await this.kept.add(this.latest, piece);
    document.body.classList.toggle("storage-refused", this.kept.isRefused);
    if (label.isFinished) await this.show();
  }

  /** The pause panel offers only the recording of the ride that it belongs to. */
  beginRide(): void {
    byId("download").hidden = true;
  }

  async downloadLatest(): Promise<void> {
    if (this.latest) await this.download(this.latest);
  }

  async show(): Promise<void> {
    const own = (await this.kept.list()).filter(({ game }) => this.game === "" || game === this.game);
    byId("recordings").hidden = own.length === 0;
    byId("recording-list").replaceChildren(...own.map((recording) => this.row(recording)));
  }

  private row(recording: KeptRecording): HTMLElement {
    const button = (text: string, onclick: () => void): HTMLElement =>
      element("button", { type: "button", onclick }, text);
    return element(
      "li",
      {},
      element("span", {}, element("b", {}, recording.title), element("small", {}, caption(recording))),
      button(words.download, () => this.download(recording)),
      button(
        words.delete,
        () => confirm(words.confirmDelete) && this.kept.delete(recording.id).finally(() => this.show()),
      ),
    );
  }

  private async download({ id, name }: KeptRecording): Promise<void> {
    // A copy taken during the ride gets an end of its own, which tells it from a crash and from a whole ride.
    const ending = this.kept.isGrowing(id) ? [storeChunk(endChunk(SAVED_DURING_RIDE))] : [];
    saveFile(name, [...(await this.kept.pieces(id)), ...ending]);
    this.downloaded.add(id);
  }
}
