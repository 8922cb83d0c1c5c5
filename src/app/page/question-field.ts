import type { Prompt } from "../../model/frames/messages.ts";
import { element } from "../../view/dom.ts";
import { words } from "./words.ts";

type Question = Prompt["questions"][number];

interface Answering {
  name: string;
  given: number | null;
  choose(value: number): void;
}

/** Longer scales get a slider. */
const MOST_BUTTONS = 21;

function buttonScale({ min, max }: Question, { name, given, choose }: Answering): HTMLElement[] {
  const points = Array.from({ length: max - min + 1 }, (_, step) => {
    const value = String(min + step);
    const radio = element("input", { type: "radio", name, value, checked: min + step === given });
    radio.onchange = () => choose(min + step);
    return element("label", {}, element("span", { className: "scale-point" }, radio, element("span", {}, value)));
  });
  return [element("div", { className: "scale" }, ...points)];
}

function sliderScale({ min, max, text }: Question, { name, given, choose }: Answering): HTMLElement[] {
  const slider = element("input", { type: "range", name, min: String(min), max: String(max), ariaLabel: text });
  slider.valueAsNumber = given ?? (min + max) / 2;
  // A slider always has a value, and one that nobody has touched is no answer.
  const output = element("output", { className: "scale-value" }, String(given ?? "–"));
  slider.oninput = slider.onclick = () => {
    output.value = slider.value;
    choose(slider.valueAsNumber);
  };
  return [output, element("div", { className: "scale" }, slider)];
}

/** One question with its scale. `remind` asks for its answer in the page's words, where a browser would use its own. */
export function questionField(question: Question, answering: Answering): { field: HTMLElement; remind(): void } {
  const hasButtons = question.max - question.min < MOST_BUTTONS;
  const reminder = element("p", { className: "unanswered", role: "alert" });
  const choose = (value: number): void => {
    reminder.textContent = "";
    answering.choose(value);
  };
  const ends = [question.minLabel, question.maxLabel].map((label) => element("span", {}, label));
  const field = element(
    "fieldset",
    {},
    element("legend", {}, question.text),
    ...(hasButtons ? buttonScale : sliderScale)(question, { ...answering, choose }),
    element("div", { className: "scale-ends" }, ...ends),
    reminder,
  );
  return {
    field,
    remind() {
      reminder.textContent = hasButtons ? words.answerAll : words.moveSlider;
    },
  };
}
