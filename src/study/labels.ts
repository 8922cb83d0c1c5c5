import { ENGLISH, type Wording, wordingFor } from "../model/frames/words.ts";

/** What the participant reads between rides, beside the plan's own texts. */
const ENGLISH_LABELS = {
  welcome: "Welcome",
  practice: "Practice ride",
  ride: "Ride {number} of {count}",
  waiting: "The ride will start shortly.",
  questions: "About this ride",
  thanks: "Thank you",
  start: "Start",
  continue: "Continue",
};
type Labels = typeof ENGLISH_LABELS;

const GERMAN_LABELS: Labels = {
  welcome: "Willkommen",
  practice: "Übungsfahrt",
  ride: "Fahrt {number} von {count}",
  waiting: "Die Fahrt beginnt gleich.",
  questions: "Zu dieser Fahrt",
  thanks: "Vielen Dank",
  start: "Starten",
  continue: "Weiter",
};

export const LABEL_KEYS = Object.keys({ ...ENGLISH_LABELS, ...ENGLISH });

export interface Texts {
  labels: Labels;
  closing: string;
  /** For the page's own words. */
  wording: Wording;
}

/** Whatever a plan leaves out comes in German for German, and else in English. */
export function textsIn(language: string, own: Partial<Record<string, string>>, closing: string | undefined): Texts {
  const isGerman = new Intl.Locale(language).language === "de";
  const words = Object.fromEntries(Object.entries(own).filter(([key]) => Object.hasOwn(ENGLISH, key)));
  return {
    labels: { ...(isGerman ? GERMAN_LABELS : ENGLISH_LABELS), ...own },
    closing: closing ?? (isGerman ? "Das war die letzte Fahrt." : "That was the last ride."),
    wording: wordingFor(language, words),
  };
}
