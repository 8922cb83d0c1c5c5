// From sending a bicycle's datagram to receiving the first frame that shows it, over real sockets, in town's traffic.
import { createSocket } from "node:dgram";
import { setTimeout } from "node:timers/promises";
import { freePort, percentile, startKerbside, watchFrames } from "./support.mjs";

const DATAGRAMS = 1500;
const port = await freePort();
const { child, url } = await startKerbside("town", "--port", 0, "--no-open", "--skip-menu", "--bicycle-port", port);
const delays = [];
let [sentAt, lastX, direction] = [undefined, 0, 1];
// The poses step east and west by turns, so the frame that turns round is the first with the new one.
await watchFrames(url, ({ x }) => {
  if (sentAt !== undefined && (x - lastX) * direction > 0) {
    delays.push(performance.now() - sentAt);
    sentAt = undefined;
  }
  lastX = x;
});
const socket = createSocket("udp4");
await setTimeout(3000);
for (let sent = 0; sent < DATAGRAMS; sent++) {
  direction = -direction;
  sentAt = performance.now();
  socket.send(Float64Array.of(-direction * 0.1, 0, 0, 0, 0, 0, 0, 4), port, "127.0.0.1");
  // About 40 a second, and out of step with the ticks.
  await setTimeout(20 + ((sent * 7) % 11));
  for (let waited = 0; sentAt !== undefined && waited < 1000; waited++) await setTimeout(1);
}
const [median, p99, worst] = [0.5, 0.99, 1].map((share) => percentile(delays, share).toFixed(1));
console.log(
  `Datagram to frame: median ${median} ms, 99th percentile ${p99} ms, worst ${worst} ms (${delays.length} of ${DATAGRAMS})`,
);
child.kill();
process.exit();
