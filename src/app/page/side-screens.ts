import type { HostMessage, ViewMessage } from "../../model/frames/messages.ts";
import { Audience } from "../ride/audience.ts";
import { FrameGate, RECEIPT } from "../ride/frame-gate.ts";
import { connectToHost, type Receiver, type Sender } from "./connect.ts";

// A worker host lives in one window. Side screens reach it through that window, over broadcast channels: they knock
// on a common one, and then each talks on its own.
const DOOR = "kerbside";
const KNOCK_MS = 500;

/** Opens a window for the screen to the left (-1) or right (1), whose picture joins this one's. */
export function openSideScreen(side: number, fieldOfView: number): void {
  const url = new URL(location.href);
  url.searchParams.set("yaw", String(side * fieldOfView));
  url.searchParams.set("fov", String(fieldOfView));
  // A window keeps its name through a reload. A side screen's starts with that of the window that it belongs to.
  window.name ||= `${DOOR}-${Math.random()}`;
  open(url, `${window.name}/${side}`, `popup,width=${innerWidth},height=${innerHeight}`);
}

function admit(name: string, audience: Audience, admitted: Set<string>): void {
  const channel = new BroadcastChannel(name);
  const gate = new FrameGate((message) => channel.postMessage(message));
  const seat = audience.join(gate);
  const leave = (): void => {
    seat.leave();
    channel.close();
    admitted.delete(name);
  };
  admitted.add(name);
  channel.onmessage = ({ data }: MessageEvent<ViewMessage | typeof RECEIPT | "gone">) => {
    if (data === "gone") leave();
    else if (data === RECEIPT) gate.receipt();
    else seat.receive(data);
  };
}

/** The main window's connection, which passes everything on to side screens. */
export function connectAndRelay(receive: Receiver): Sender {
  let audience: Audience | undefined;
  const admitted = new Set<string>();
  const door = new BroadcastChannel(DOOR);
  const send = connectToHost((message) => {
    if (message instanceof ArrayBuffer || message.type !== "hello") audience?.send(message);
    else if (!audience) {
      audience = new Audience(message);
      audience.listen(send);
    }
    receive(message);
  });
  door.onmessage = ({ data: { name, owner } }) => {
    if (audience && !admitted.has(name) && (owner === "" || owner === window.name)) admit(name, audience, admitted);
  };
  addEventListener("pagehide", () => audience?.send({ type: "idle" }));
  return send;
}

/** A served side screen that was opened by its address, as on another computer, has a socket of its own. */
export function connectSideScreen(receive: Receiver): Sender {
  if (location.protocol !== "file:" && !opener) return connectToHost(receive);
  const channel = new BroadcastChannel(`${DOOR}-${Math.random()}`);
  const door = new BroadcastChannel(DOOR);
  const knock = { name: channel.name, owner: window.name.split("/")[0] };
  let isIdle = true;
  channel.onmessage = ({ data }: MessageEvent<HostMessage | ArrayBuffer>) => {
    if (data instanceof ArrayBuffer) channel.postMessage(RECEIPT);
    isIdle = !(data instanceof ArrayBuffer) && data.type === "idle";
    receive(data);
  };
  // Knocking again while idle finds a main window that opens, or is reloaded, later.
  setInterval(() => isIdle && door.postMessage(knock), KNOCK_MS);
  addEventListener("pagehide", () => channel.postMessage("gone"));
  return (message) => channel.postMessage(message);
}
