import { connect, type Socket } from "node:net";
import { TICK_SECONDS } from "../../../../base/time.ts";
import type { Status } from "../../../../model/events.ts";
import { nodeLink, ownPoses, posesIn } from "../../../../sim/robots/multi-node.ts";
import { parseObjectLine } from "../../../../sim/robots/request-line.ts";
import type { World } from "../../../../sim/world/world.ts";
import type { Ride } from "../../../ride/ride.ts";
import { readLines } from "./line-server.ts";

const RETRY_MS = 500;
/** A server that has not answered or accepted for this long counts as lost. */
const PATIENCE_MS = 3000;

/** Tells the multi-node server of this node's robots, one message at a time, and never waits for it. */
export function joinNodes(ride: Ride, name: string, { host, port }: { host: string; port: number }): void {
  let socket: Socket;
  let askedAtMs: number | undefined;
  let retry: NodeJS.Timeout | undefined;
  let status: Status = { level: "waiting", text: `looking for the server at ${host}:${port}` };

  const open = (): void => {
    askedAtMs = performance.now();
    socket = connect({ host, port, noDelay: true }, () => {
      askedAtMs = undefined;
    });
    readLines(socket, (lines) => {
      const newest = lines.at(-1);
      if (newest === undefined) return;
      askedAtMs = undefined;
      const message = parseObjectLine(newest);
      if (!message) return;
      const link = nodeLink(ride.world);
      link.heard = posesIn(message);
      status = link.clash
        ? { level: "alarm", text: `another node's "${link.clash}" is left out, because that name is taken here` }
        : { level: "ok", text: `connected as ${name}` };
    });
    socket
      .on("error", () => socket.destroy())
      .on("close", () => {
        if (ride.isOver) return;
        nodeLink(ride.world).heard = new Map();
        if (status.level === "ok") status = { level: "alarm", text: `lost the server at ${host}:${port}` };
        retry = setTimeout(open, RETRY_MS);
      });
  };

  const exchange = (world: World): void => {
    if (status.level === "waiting" && world.tick * TICK_SECONDS * 1000 > PATIENCE_MS) {
      status = { level: "alarm", text: `no answer from a server at ${host}:${port}` };
    }
    world.statuses.set("Multi-node", status);
    if (socket.destroyed) return;
    if (askedAtMs === undefined) {
      askedAtMs = performance.now();
      const poses = { ...Object.fromEntries(ownPoses(world)), __time: [world.time, TICK_SECONDS, Date.now() / 1000] };
      socket.write(`${JSON.stringify([name, poses])}\n`);
    } else if (performance.now() - askedAtMs > PATIENCE_MS) {
      socket.destroy();
    }
  };

  open();
  ride.eachWorld((world) => {
    nodeLink(world).isLinked = true;
  });
  ride.afterTick(exchange);
  ride.onFinish(() => {
    clearTimeout(retry);
    socket.destroy();
  });
}
