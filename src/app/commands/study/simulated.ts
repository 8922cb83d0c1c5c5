import { randomInt } from "d3-random";
import { randomStream } from "../../../base/random.ts";
import type { Session } from "./session.ts";

const NOTE = "Simulated participant: the answers are random.";

/** Takes the participant's and the operator's part: starts each ride, answers at random, and quits at the end. */
export async function simulateParticipant(session: Session): Promise<void> {
  const { folder } = session;
  const draw = randomInt.source(randomStream(folder.study.plan.seed, `answers of ${folder.participant}`));
  let lastStep = "";
  let fault: unknown;
  session.onSettled = () => {
    const { step, phase, prompt } = session;
    fault ??= session.fault;
    if (fault || phase === "finished") return void session.quit();
    if (step === lastStep) return;
    lastStep = step;
    if (phase === "questions") {
      const answers = prompt?.questions.map(({ id, min, max }) => [id, draw(min, max + 1)()]) ?? [];
      const { underWay } = folder.progress;
      void session.obey({
        type: "note",
        text: NOTE,
        about: { trial: underWay?.trial.number, attempt: underWay?.number },
      });
      void session.obey({ type: "answer", prompt: step, answers: Object.fromEntries(answers) });
    } else if (phase !== "riding") {
      void session.obey({ type: "command", command: "start", step });
    }
  };
  await session.begin();
  await session.over;
  if (fault) throw fault;
}
