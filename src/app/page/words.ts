import { ENGLISH, type Wording, type Words } from "../../model/frames/words.ts";

/** The page's own words, as its host has chosen them. */
export const words: Words = { ...ENGLISH };

/** Elements name their word in `data-word`. */
export function useWording(wording: Wording): void {
  Object.assign(words, wording.words);
  document.documentElement.lang = wording.language;
  for (const one of document.querySelectorAll<HTMLElement>("[data-word]")) {
    one.textContent = words[one.dataset.word as keyof Words];
  }
}
