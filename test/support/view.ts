import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import WebSocket from "ws";
import { decodeFrame } from "../../src/model/frames/codec.ts";

/** A view without a browser, on the WebSocket of a served game. */
export async function connectView(pageUrl, options = {}) {
  const url = new URL(pageUrl.replace("http", "ws"));
  url.pathname = "/view";
  const socket = new WebSocket(url, options);
  socket.binaryType = "arraybuffer";
  onTestFinished(() => socket.terminate());
  const view = {
    socket,
    messages: [],
    frame: undefined,
    send: (message) => socket.send(JSON.stringify(message)),
    /** Waits for the next message of a type, and forgets those before it. */
    async next(type) {
      await expect.poll(() => view.messages.map((message) => message.type), { interval: 10 }).toContain(type);
      return view.messages.splice(0, view.messages.findIndex((message) => message.type === type) + 1).at(-1);
    },
  };
  socket.on("message", (data) => {
    if (typeof data === "string" || Buffer.isBuffer(data)) view.messages.push(JSON.parse(String(data)));
    else view.frame = decodeFrame(data);
  });
  await once(socket, "open");
  return view;
}
