import { KMH_PER_MS } from "../../simulation/units.ts";
import "../page/base.css";
import "../page/prompt.css";
import "./operator.css";
import {
  type Command,
  MAX_NOTE_LENGTH,
  OPERATOR_SOCKET,
  type OperatorMessage,
  type StudyMessage,
  type StudyState,
} from "../../study/operator-messages.ts";
import { byId, setText } from "../../view/dom.ts";
import { showPrompt } from "../page/prompt.ts";
import { clockText } from "../page/timeline.ts";
import { LiveMap } from "./live-map.ts";
import { commandButtons, isUnderWay, showDisconnected, showState } from "./panels.ts";

const RECONNECT_MS = 1000;

/** What is asked before a command that sets a ride aside. */
function doubtAbout(command: Command, state: StudyState): string | undefined {
  if (command === "abort") return "Leave this trial out and go on to the next? What was recorded is kept.";
  if (command === "redo") {
    return `Ride ${isUnderWay(state) ? "this" : "the previous"} trial again? The earlier attempt is kept, marked as redone.`;
  }
  return command === "quit" && state.phase !== "finished" ? "End the session? It can go on later." : undefined;
}

class OperatorPage {
  private readonly map = new LiveMap(byId("map"));
  private socket: WebSocket = this.connect();
  private state: StudyState | undefined;

  constructor() {
    const note = Object.assign(byId<HTMLInputElement>("note"), { maxLength: MAX_NOTE_LENGTH });
    byId("note-form").onsubmit = (event) => {
      event.preventDefault();
      this.send({ type: "note", text: note.value });
      note.value = "";
    };
    for (const button of commandButtons()) button.onclick = () => this.command(button.dataset.command as Command);
    byId("zoom-in").onclick = () => this.map.zoomBy(1.5);
    byId("zoom-out").onclick = () => this.map.zoomBy(1 / 1.5);
    // The page's query carries the token, where one is needed.
    byId<HTMLAnchorElement>("rider-page").search = location.search;
  }

  private connect(): WebSocket {
    const socket = new WebSocket(new URL(OPERATOR_SOCKET + location.search, location.href.replace(/^http/, "ws")));
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => {
      showDisconnected();
      setTimeout(() => {
        this.socket = this.connect();
      }, RECONNECT_MS);
    };
    return socket;
  }

  private send(message: OperatorMessage): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  private command(command: Command): void {
    const { state } = this;
    const doubt = state && doubtAbout(command, state);
    if (state && (!doubt || confirm(doubt))) this.send({ type: "command", command, step: state.step });
  }

  private receive(message: StudyMessage): void {
    if (message.type === "map") this.map.setMap(message);
    else if (message.type === "live") {
      const speed = (message.users[0]?.speed ?? 0) * KMH_PER_MS;
      setText(byId("figures"), `${clockText(message.elapsed)} · ${speed.toFixed(0)} km/h`);
      this.map.setUsers(message.users);
    } else {
      showState(message);
      if (message.step !== this.state?.step) this.mirrorPrompt(message);
      this.state = message;
    }
  }

  /** Shows what the participant sees, without taking the keyboard from a note that is being typed. */
  private mirrorPrompt({ prompt, phase, step }: StudyState): void {
    const wasTyping = document.activeElement === byId("note");
    const shown = prompt && { ...prompt, button: phase === "questions" ? prompt.button : undefined };
    showPrompt(shown, (answers) => this.send({ type: "answer", prompt: step, answers }));
    if (wasTyping) byId("note").focus();
  }
}

new OperatorPage();
