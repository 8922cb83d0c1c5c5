import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { WebSocketServer } from "ws";
import { Shape } from "../../components/road-user.ts";
import { Audience } from "../../src/app/audience.ts";
import { HOST_ELEMENT } from "../../src/app/embedded-host.ts";
import { encodeFrame } from "../../src/frames/codec.ts";

const MENU = {
  scenarios: [{ id: "a", title: "A", description: "" }],
  preset: {},
  sockets: true,
  evi: { address: "localhost", port: 1 },
};

/** Serves the built page, and says to it whatever the test wants. `heard` collects what the page says. */
export async function scriptedHost({ menu = {}, hasMenu = true } = {}) {
  const audience = new Audience({ type: "hello", menu: { ...MENU, ...menu }, hasMenu });
  const heard = [];
  audience.listen((message) => heard.push(message));
  const element = `<script type="application/json" id="${HOST_ELEMENT}">{"socket":"/socket"}</script>`;
  const page = readFileSync("dist/kerbside.html", "utf8").replace("</head>", () => `${element}</head>`);
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(page));
  new WebSocketServer({ server }).on("connection", (socket) => {
    const send = (message) => socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
    const seat = audience.join({ send });
    socket.on("message", (text) => seat.receive(JSON.parse(text))).on("close", seat.leave);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    heard,
    send: (message) => audience.send(message),
    /** The first of `users` is the rider. */
    frame(time, users, signals = new Uint8Array()) {
      audience.send(encodeFrame({ time, rider: users[0].serial, power: 0, brake: 0, users, signals }));
    },
    close: () => server.close(),
  };
}

/** Length, width and height. */
export const USUAL_SIZES = {
  car: [4.5, 1.8, 1.5],
  van: [5.5, 2, 2.3],
  lorry: [8, 2.4, 3.3],
  bus: [12, 2.5, 3.4],
  tram: [22, 2.4, 3.2],
  train: [67.5, 2.84, 3.75],
  motorcycle: [2.2, 0.9, 1.5],
  bicycle: [1.67, 0.65, 1.7],
  pedestrian: [0.215, 0.478, 1.719],
  articulatedLorry: [16.5, 2.55, 4],
  articulatedBus: [18, 2.5, 3.4],
};

export function frameUser(serial, shape, fields = {}) {
  const [length, width, height] = USUAL_SIZES[shape];
  const still = { x: 0, y: 0, z: 0, heading: 0, pitch: 0, speed: 0, acceleration: 0, steer: 0, lean: 0, signals: 0 };
  return { serial, shape: Shape[shape], colour: 0xb03030, length, width, height, ...still, ...fields };
}
