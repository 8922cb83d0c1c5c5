import workerSource from "kerbside:worker";
import type { HostConnection, HostMessage, ViewMessage } from "../../frames/messages.ts";
import { type EmbeddedGame, type EmbeddedHost, HOST_ELEMENT } from "../embedded-host.ts";

export type Receiver = (message: HostMessage | ArrayBuffer) => void;

const RECONNECT_MS = 1000;
const HOST_GONE = { level: "alarm", text: "The kerbside command has ended or cannot be reached." } as const;

function connectToWorker(game: EmbeddedGame | undefined, receive: Receiver): HostConnection {
  const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = ({ message }) => receive({ type: "error", message, keepsScene: false });
  worker.postMessage({ game });
  return {
    send: (message) => worker.postMessage(message),
    close() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

function connectToSocket(path: string, receive: Receiver): HostConnection {
  // The page's query carries the token, where one is needed.
  const url = new URL(path + location.search, location.href.replace(/^http/, "ws"));
  let socket: WebSocket;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const connect = (): void => {
    socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => receive(typeof data === "string" ? JSON.parse(data) : data);
    socket.onclose = () => {
      receive({ type: "statuses", statuses: { Host: HOST_GONE } });
      retry = setTimeout(connect, RECONNECT_MS);
    };
  };
  connect();
  return {
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
    },
  };
}

/** A served page's host. Dropped files stay in the browser: a worker runs them, until the menu chooses otherwise. */
function connectToServer(path: string, receive: Receiver): HostConnection {
  let worker: HostConnection | undefined;
  const server = connectToSocket(path, (message) => worker ?? receive(message));
  const fromWorker: Receiver = (message) => {
    if (message instanceof ArrayBuffer || message.type !== "hello") receive(message);
  };
  return {
    send(message: ViewMessage) {
      if (message.type === "start" && message.choice.files && !worker) {
        server.send({ type: "leave" });
        worker = connectToWorker(undefined, fromWorker);
      } else if (message.type === "start" && !message.choice.files) {
        worker?.close();
        worker = undefined;
      }
      (worker ?? server).send(message);
    },
    close() {
      worker?.close();
      server.close();
    },
  };
}

/** Connects this page to its host: the command that served it, or else a worker of its own. */
export function connectToHost(receive: Receiver): HostConnection {
  const host: EmbeddedHost | null = JSON.parse(document.getElementById(HOST_ELEMENT)?.textContent ?? "null");
  return host && "socket" in host ? connectToServer(host.socket, receive) : connectToWorker(host?.game, receive);
}
