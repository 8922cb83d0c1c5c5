import { MAX_NOTE_LENGTH, type StudyState, type Subject } from "../../study/operator-messages.ts";
import { byId, element } from "../../view/dom.ts";

export function subjectName({ trial, attempt }: Subject): string {
  if (trial === undefined) return "The session";
  return `${trial === 0 ? "Practice" : `Trial ${trial}`}${attempt === undefined ? "" : `, attempt ${attempt}`}`;
}

function subjectsOf({ trials }: StudyState): Subject[] {
  const ofTrials = trials.flatMap(({ number: trial, attempts, isSkipped, isQueued, isSettled }) => {
    const isAhead = isQueued || (!isSettled && attempts.at(-1)?.outcome !== "open");
    return [
      ...attempts.map(({ number }) => ({ trial, attempt: number })),
      ...(isAhead || isSkipped ? [{ trial }] : []),
    ];
  });
  return [{}, ...ofTrials];
}

/** A note is about what happened last when the operator began to type it, unless they choose otherwise. */
export class NoteForm {
  private readonly text = Object.assign(byId<HTMLInputElement>("note"), { maxLength: MAX_NOTE_LENGTH });
  private readonly about = byId<HTMLSelectElement>("note-about");
  private state: StudyState | undefined;
  private isChosen = false;
  private shown = "";

  constructor(add: (text: string, about: Subject) => void) {
    this.about.onchange = () => {
      this.isChosen = true;
    };
    byId("note-form").onsubmit = (event) => {
      event.preventDefault();
      add(this.text.value, JSON.parse(this.about.value));
      this.text.value = "";
      this.isChosen = false;
      if (this.state) this.show(this.state);
    };
  }

  show(state: StudyState): void {
    this.state = state;
    const isKept = (this.isChosen || this.text.value !== "") && this.about.value !== "";
    const chosen = isKept ? this.about.value : JSON.stringify(state.latest);
    const values = [...new Set([...subjectsOf(state).map((subject) => JSON.stringify(subject)), chosen])];
    // New options would close a list that is open.
    if (values.join() !== this.shown) {
      this.about.replaceChildren(
        ...values.map((value) => element("option", { value }, subjectName(JSON.parse(value)))),
      );
    }
    this.shown = values.join();
    if (this.about.value !== chosen) this.about.value = chosen;
  }
}
