import type { Prompt } from "../../model/frames/messages.ts";
import { byId, element } from "../../view/dom.ts";
import { keepTicks, recallTicks } from "./kept-ticks.ts";
import { questionField } from "./question-field.ts";
import { words } from "./words.ts";

type Answer = (answers: Record<string, number>) => void;

/** A new prompt takes no input until keys and fingers have rested this long: they were meant for what it replaces. */
const REST_MS = 1000;

let shown: { text: string; inputs: HTMLFieldSetElement; life: AbortController } | undefined;

function enableAfterRest(inputs: HTMLFieldSetElement, signal: AbortSignal): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!signal.aborted) inputs.disabled = false;
    }, REST_MS);
  };
  const swallow = (event: Event): void => {
    if (!inputs.disabled) return;
    // The brake keys would scroll the first lines away.
    if (event instanceof KeyboardEvent && ["Space", "ArrowDown"].includes(event.code)) event.preventDefault();
    wait();
  };
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, swallow, { signal });
  wait();
}

function promptForm(prompt: Prompt, inputs: HTMLFieldSetElement, answer: Answer): HTMLFormElement {
  const ticks = recallTicks(prompt);
  const questions = prompt.questions.map((question, index) =>
    questionField(question, {
      name: `question-${index}`,
      given: ticks[index],
      choose(value) {
        ticks[index] = value;
        keepTicks(prompt, ticks);
      },
    }),
  );
  inputs.append(...questions.map(({ field }) => field));
  const button = element("button", { type: "submit", className: "primary" }, prompt.button ?? "");
  if (prompt.button) inputs.append(element("div", { className: "buttons" }, button));
  const form = element(
    "form",
    { className: "card panel", tabIndex: -1 },
    element("h2", {}, prompt.title),
    element("p", {}, prompt.text),
    inputs,
  );
  form.onkeydown = (event) => {
    if (event.key === "Enter" && !event.repeat && event.target === form) button.click();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const open = questions.filter((_, index) => ticks[index] === null);
    for (const { remind } of open) remind();
    if (open.length > 0) open[0].field.querySelector("input")?.focus();
    else answer(Object.fromEntries(prompt.questions.map(({ id }, index) => [id, Number(ticks[index])])));
    open[0]?.field.scrollIntoView({ block: "nearest" });
  };
  return form;
}

/** Covers the page with a study's text and questions, or uncovers it. */
export function showPrompt(prompt: Prompt | undefined, answer: Answer): void {
  const text = JSON.stringify(prompt);
  if (text === shown?.text) return;
  shown?.life.abort();
  shown = undefined;
  const screen = byId("prompt");
  screen.hidden = !prompt;
  screen.replaceChildren();
  if (!prompt) return;
  shown = { text, inputs: element("fieldset", { disabled: true }), life: new AbortController() };
  const form = promptForm(prompt, shown.inputs, answer);
  enableAfterRest(shown.inputs, shown.life.signal);
  screen.append(form);
  screen.scrollTop = 0;
  // The keys of the ride must neither answer a question nor press the button, so the focus starts on none.
  form.focus({ preventScroll: true });
}

/** Says that nobody would hear an answer, and takes none. It lasts until the prompt is taken away. */
export function suspendPrompt(): void {
  if (!shown || shown.life.signal.aborted) return;
  shown.life.abort();
  shown.inputs.disabled = true;
  byId("prompt").prepend(element("p", { className: "host-gone", role: "alert" }, words.hostGone));
}

export function isPrompting(): boolean {
  return !byId("prompt").hidden;
}
