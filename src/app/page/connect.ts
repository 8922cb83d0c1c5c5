import type { HostMessage, ViewMessage } from "../../model/frames/messages.ts";
import { type EmbeddedHost, WORKER_ELEMENT, WORKER_PATH } from "../ride/embedded-host.ts";
import { RECEIPT } from "../ride/frame-gate.ts";
import { lendShelf } from "../ride/shelf.ts";
import { embeddedHost } from "./embedded.ts";
import { suspendPrompt } from "./prompt.ts";
import { StudyShelf } from "./study-shelf.ts";
import { words } from "./words.ts";

export type Receiver = (message: HostMessage | ArrayBuffer) => void;
export type Sender = (message: ViewMessage) => void;

const RECONNECT_MS = 1000;

function connectToWorker(host: EmbeddedHost, receive: Receiver): { send: Sender; close(): void } {
  const source = document.getElementById(WORKER_ELEMENT)?.textContent;
  const url = source
    ? URL.createObjectURL(new Blob([source], { type: "text/javascript" }))
    : WORKER_PATH + location.search;
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) worker.postMessage(RECEIPT);
    receive(data);
  };
  worker.onerror = ({ message = words.hostGone }) => receive({ type: "error", message, keepsScene: false });
  const { port1, port2 } = new MessageChannel();
  if (host.study) lendShelf(new StudyShelf(), port1);
  worker.postMessage({ host, address: location.href }, [port2]);
  return {
    send: (message) => worker.postMessage(message),
    close() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

function connectToSocket(path: string, receive: Receiver): Sender {
  // The page's query carries the token, where one is needed.
  const url = new URL(path + location.search, location.href.replace(/^http/, "ws"));
  let socket: WebSocket;
  const connect = (): void => {
    socket = new WebSocket(url, RECEIPT);
    socket.binaryType = "arraybuffer";
    // A host that has started again may ask something else, or nothing.
    socket.onopen = () => receive({ type: "prompt" });
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) socket.send(RECEIPT);
      receive(data instanceof ArrayBuffer ? data : JSON.parse(data));
    };
    socket.onclose = () => {
      receive({ type: "statuses", statuses: { Host: { level: "alarm", text: words.hostGone } } });
      suspendPrompt();
      setTimeout(connect, RECONNECT_MS);
    };
  };
  connect();
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}

/** A served page's host. Dropped files stay in the browser: a worker runs them, until the menu chooses otherwise. */
function connectToServer(path: string, receive: Receiver): Sender {
  let worker: ReturnType<typeof connectToWorker> | undefined;
  const toServer = connectToSocket(path, (message) => worker ?? receive(message));
  const fromWorker: Receiver = (message) => {
    if (message instanceof ArrayBuffer || message.type !== "hello") receive(message);
  };
  return (message) => {
    if (message.type === "start" && message.choice.files && !worker) {
      toServer({ type: "leave" });
      worker = connectToWorker({}, fromWorker);
    } else if (message.type === "start" && !message.choice.files) {
      worker?.close();
      worker = undefined;
    }
    (worker?.send ?? toServer)(message);
  };
}

/** Connects this page to its host: the command that served it, or else a worker of its own. */
export function connectToHost(receive: Receiver): Sender {
  const host = embeddedHost();
  return host.socket ? connectToServer(host.socket, receive) : connectToWorker(host, receive).send;
}
