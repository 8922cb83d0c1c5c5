import type { Prompt } from "../../frames/messages.ts";
import { byId, element } from "../../view/dom.ts";

type Question = Prompt["questions"][number];

/** Longer scales get a slider. */
const MOST_BUTTONS = 21;

function buttonScale({ min, max }: Question, name: string): HTMLElement[] {
  return Array.from({ length: max - min + 1 }, (_, step) => {
    const value = String(min + step);
    return element("label", {}, element("input", { type: "radio", name, value, required: true }), value);
  });
}

function sliderScale({ min, max, text }: Question, name: string): HTMLElement[] {
  const slider = element("input", { type: "range", name, min: String(min), max: String(max), ariaLabel: text });
  const output = element("output", {}, "–");
  // A slider always has a value, and one that nobody has touched is no answer.
  slider.setCustomValidity("Please move the slider.");
  slider.oninput = slider.onclick = () => {
    slider.setCustomValidity("");
    output.value = slider.value;
  };
  return [slider, output];
}

function questionField(question: Question, index: number): HTMLElement {
  const scale = question.max - question.min < MOST_BUTTONS ? buttonScale : sliderScale;
  const ends = [question.minLabel, question.maxLabel].map((label) => element("span", {}, label));
  return element(
    "fieldset",
    {},
    element("legend", {}, question.text),
    element("div", { className: "scale" }, ...scale(question, `question-${index}`)),
    element("div", { className: "scale-ends" }, ...ends),
  );
}

/** Covers the page with a study's text and questions, or uncovers it. */
export function showPrompt(prompt: Prompt | undefined, answer: (answers: Record<string, number>) => void): void {
  const screen = byId("prompt");
  screen.hidden = !prompt;
  screen.replaceChildren();
  if (!prompt) return;
  const form = element(
    "form",
    { className: "card panel", tabIndex: -1 },
    element("h2", {}, prompt.title),
    element("p", {}, prompt.text),
    ...prompt.questions.map(questionField),
  );
  const button = element("button", { type: "submit", className: "primary" }, prompt.button ?? "");
  if (prompt.button) form.append(element("div", { className: "buttons" }, button));
  form.onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(form);
    answer(Object.fromEntries(prompt.questions.map(({ id }, index) => [id, Number(data.get(`question-${index}`))])));
  };
  screen.append(form);
  // Arrow keys still held from the ride must not answer a question, so the focus starts on none.
  (prompt.button && prompt.questions.length === 0 ? button : form).focus();
}

export function isPrompting(): boolean {
  return !byId("prompt").hidden;
}
