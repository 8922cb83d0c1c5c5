import type { TrialState } from "../../study/operator-messages.ts";
import { element } from "../../view/dom.ts";
import { correctionOffers, type Offer, redoOffer } from "./requests.ts";

function chip(outcome: string): HTMLElement {
  return element("span", { className: `outcome ${outcome}` }, outcome);
}

export function trialItem(trial: TrialState, take: (offer: Offer) => void): HTMLElement {
  const { number, condition, isOpen, isSkipped, isQueued, attempts } = trial;
  const button = (offer: Offer, title: string): HTMLElement =>
    element("button", { type: "button", title, onclick: () => take(offer) }, offer.label);
  const last = attempts.at(-1);
  const redo = trial.isSettled ? redoOffer(trial) : undefined;
  const done = attempts.find(({ outcome }) => outcome === "done");
  const corrections = done ? correctionOffers(trial, done) : [];
  return element(
    "li",
    { ariaCurrent: isOpen ? "step" : null },
    element(
      "div",
      { className: "trial-name" },
      element("b", {}, number ? String(number) : "–"),
      element("span", {}, condition),
      ...(redo ? [button(redo, "")] : []),
    ),
    ...attempts.map(({ outcome }) => chip(outcome)),
    ...(isSkipped && last?.outcome !== "aborted" ? [chip("skipped")] : []),
    ...(isQueued ? [chip("queued")] : []),
    element("div", {}, ...corrections.map((offer) => button(offer, "Correct this answer"))),
  );
}
