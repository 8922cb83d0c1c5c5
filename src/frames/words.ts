/** What the page itself says to a participant. A study or a bundle may give any of it in its own words. */
export const ENGLISH = {
  loading: "Loading…",
  nextRide: "Waiting for the next ride…",
  moveSlider: "Please move the slider.",
  answerAll: "Please choose an answer.",
  hostGone: "The kerbside command has ended or cannot be reached.",
  recordingOn: "Recording on",
  pause: "Pause",
  paused: "Paused",
  pausedByOperator: "The operator has paused the ride.",
  resume: "Resume",
  rideOver: "The ride is over",
  go: "Go",
  brake: "Brake",
  bell: "Bell",
  collision: "Collision",
};

export type Words = typeof ENGLISH;

const GERMAN: Words = {
  loading: "Wird geladen …",
  nextRide: "Die nächste Fahrt wird vorbereitet …",
  moveSlider: "Bitte bewegen Sie den Regler.",
  answerAll: "Bitte wählen Sie eine Antwort.",
  hostGone: "Die Verbindung zum Simulator ist unterbrochen.",
  recordingOn: "Aufzeichnung läuft",
  pause: "Pause",
  paused: "Angehalten",
  pausedByOperator: "Die Versuchsleitung hat die Fahrt angehalten.",
  resume: "Weiterfahren",
  rideOver: "Die Fahrt ist zu Ende",
  go: "Fahren",
  brake: "Bremsen",
  bell: "Klingel",
  collision: "Zusammenstoß",
};

/** How a page speaks: `language` is a BCP 47 tag, such as `de` or `nl-BE`. */
export interface Wording {
  language: string;
  words: Words;
}

/** German is built in. Any other language starts from the English words. */
export function wordingFor(language: string, own: Partial<Words> = {}): Wording {
  return { language, words: { ...(/^de(-|$)/i.test(language) ? GERMAN : ENGLISH), ...own } };
}
