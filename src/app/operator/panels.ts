import type { Command, Phase, StudyState } from "../../study/operator-messages.ts";
import { byId, element, setText } from "../../view/dom.ts";
import { statusItems } from "../../view/hud/status-list.ts";
import { clockText } from "../page/timeline.ts";

const PHASE_TEXTS: Record<Phase, string> = {
  welcome: "The participant is reading the instructions.",
  ready: "Ready to start.",
  riding: "Riding.",
  questions: "The participant is answering. You can enter the answers for them.",
  finished: "End the session when your notes are complete.",
};

export function commandButtons(): HTMLButtonElement[] {
  return [...document.querySelectorAll<HTMLButtonElement>("[data-command]")];
}

export function isUnderWay({ phase }: StudyState): boolean {
  return phase === "riding" || phase === "questions";
}

function trialItem({ number, condition, isOpen, isSkipped, attempts }: StudyState["trials"][number]): HTMLElement {
  const outcomes = isSkipped && attempts.at(-1) !== "aborted" ? [...attempts, "skipped"] : attempts;
  return element(
    "li",
    { ariaCurrent: isOpen ? "step" : null },
    element("div", {}, element("b", {}, number ? String(number) : "–"), condition),
    ...outcomes.map((outcome) => element("span", { className: `outcome ${outcome}` }, outcome)),
  );
}

/** The newest comes first. */
function showLog(id: string, lines: { label: string; text: string }[]): void {
  const items = lines.map(({ label, text }) => element("li", {}, element("span", {}, label), text));
  byId(id).replaceChildren(...items.reverse());
}

function showButtons(state: StudyState): void {
  const isPaused = state.commands.includes("resume");
  for (const button of commandButtons()) {
    const command = button.dataset.command as Command;
    button.disabled = !state.commands.includes(command);
    button.hidden = command === (isPaused ? "pause" : "resume");
    if (command === "start") setText(button, state.phase === "welcome" ? "Continue" : "Start");
    if (command === "redo") setText(button, isUnderWay(state) ? "Redo" : "Redo previous");
  }
  byId<HTMLButtonElement>("add-note").disabled = false;
}

function showFault(fault: string | undefined): void {
  Object.assign(byId("fault"), { textContent: fault ?? "", hidden: fault === undefined });
}

export function showState(state: StudyState): void {
  const isPaused = state.commands.includes("resume");
  document.body.dataset.state = isPaused ? "paused" : state.phase;
  document.title = `${state.participant} · Operator · Kerbside`;
  setText(byId("study"), state.study);
  setText(byId("participant"), `Participant ${state.participant} · ${state.folder}`);
  setText(byId("title"), state.title);
  setText(byId("phase"), isPaused ? "Paused." : PHASE_TEXTS[state.phase]);
  if (!isUnderWay(state)) setText(byId("figures"), "");
  showFault(state.fault);
  showButtons(state);
  byId("trials").replaceChildren(...state.trials.map(trialItem));
  byId("statuses").replaceChildren(...statusItems(state.statuses));
  showLog("notes", state.notes);
  showLog(
    "events",
    state.events.map(({ time, type, text, subject, other }) => ({
      label: clockText(time),
      text: [type, text, subject, other].filter(Boolean).join(" · "),
    })),
  );
}

export function showDisconnected(): void {
  document.body.dataset.state = "disconnected";
  showFault("The kerbside command has ended or cannot be reached. Run it again to go on at the open trial.");
  byId("statuses").replaceChildren();
  for (const button of [...commandButtons(), byId<HTMLButtonElement>("add-note")]) button.disabled = true;
}
