// One peer of the soak, as a process that can be killed: node peer.mjs ROLE PORT. It prints what it is answered.
import { createSocket } from "node:dgram";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { watchFrames } from "../support.mjs";

const [role, port] = process.argv.slice(2);
const open = () => connect(port, "127.0.0.1");

const ROLES = {
  /** Rides round a small circle. */
  bicycle() {
    const socket = createSocket("udp4");
    let angle = 0;
    setInterval(() => {
      angle += 0.02;
      const pose = Float64Array.of(2 * Math.sin(angle), -2 * Math.cos(angle), 0, 0, 0, (angle * 180) / Math.PI, 0, 4);
      socket.send(pose, port, "127.0.0.1");
    }, 5);
  },
  services() {
    const socket = open();
    let count = 0;
    const mark = () => {
      const id = `${process.pid}.${count++}`;
      socket.write(`${id} world mark_event ["${id}"]\n`);
    };
    setInterval(mark, 20);
    socket.pipe(process.stdout);
  },
  stream: () => createInterface(open()).on("line", () => console.log("reading")),
  view: () => watchFrames(`http://127.0.0.1:${port}/`, ({ time }) => console.log(time)),
};

process.stdin.on("end", process.exit).resume();
ROLES[role]();
