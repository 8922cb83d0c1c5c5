import type { FileSet } from "../../input/file-source.ts";
import { InputError } from "../../input/input-error.ts";
import { byId, element } from "../../view/dom.ts";

const MAX_FILES = 2000;
const MAX_BYTES = 1024 ** 3;
/** Of a folder, only what a scenario can refer to is read: it may also hold videos and results. */
const USEFUL_IN_FOLDER = /\.(xml|sumocfg|cfg|ya?ml|json|ini)(\.gz)?$/i;

type NamedFile = [path: string, file: File];

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

async function collect(entry: FileSystemEntry, found: NamedFile[]): Promise<void> {
  if (entry.name.startsWith(".") || found.length > MAX_FILES) return;
  if (entry.isDirectory) {
    for (const child of await entriesOf(entry as FileSystemDirectoryEntry)) await collect(child, found);
  } else if (USEFUL_IN_FOLDER.test(entry.name)) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push([entry.fullPath.slice(1), file]);
  }
}

async function droppedFiles(transfer: DataTransfer): Promise<NamedFile[]> {
  // The items are gone after the first await.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: NamedFile[] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await collect(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return found;
}

function pickedFiles(input: HTMLInputElement): NamedFile[] {
  return [...(input.files ?? [])]
    .filter(({ name }) => !input.webkitdirectory || USEFUL_IN_FOLDER.test(name))
    .map((file) => [file.webkitRelativePath || file.name, file]);
}

async function readAll(files: NamedFile[]): Promise<FileSet> {
  if (files.length === 0) throw new InputError("There is no SUMO or scenario file in that folder.");
  if (files.length > MAX_FILES || files.reduce((sum, [, { size }]) => sum + size, 0) > MAX_BYTES) {
    throw new InputError(`The page takes at most ${MAX_FILES} files and 1 GB at once. Choose only the scenario's.`);
  }
  const read = files.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())]);
  return Object.fromEntries(await Promise.all(read));
}

/** Calls `take` for files or folders that are dropped on the page or picked in the menu, while `isWelcome`. */
export function listenForFiles(isWelcome: () => boolean, take: (files: Promise<FileSet>) => void): void {
  for (const name of ["files", "folder"]) {
    const input = byId<HTMLInputElement>(name);
    byId(`choose-${name}`).onclick = () => input.click();
    input.onchange = () => {
      if (input.files?.length) take(readAll(pickedFiles(input)));
      // Or picking the same files again, after mending them, would be no change.
      input.value = "";
    };
  }
  const carriesFiles = (event: DragEvent): boolean => Boolean(event.dataTransfer?.types.includes("Files"));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", isWelcome() && carriesFiles(event));
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    // Left alone, the browser would leave the page for the file.
    event.preventDefault();
    document.body.classList.remove("dropping");
    if (event.dataTransfer && isWelcome() && carriesFiles(event)) take(droppedFiles(event.dataTransfer).then(readAll));
  });
}

export function saveFile(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as BlobPart]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
