import type { Socket } from "node:net";
import * as z from "zod";
import { type NodePose, posesIn } from "../../../../sim/robots/multi-node.ts";
import { parseJsonLine } from "../../../../sim/robots/request-line.ts";
import { type LineServer, listenForLines, readLines } from "./line-server.ts";

export const MULTI_NODE_PORT = 65000;
/** A node that lets this much wait has stopped reading. */
const STUCK_BYTES = 4 * 1024 * 1024;

const nodeMessage = z.tuple([z.string(), z.record(z.string(), z.unknown())]);

/** Keeps each node's newest poses for as long as it is connected, and answers with those of the others. */
export function serveNodes(address: string, port: number): Promise<LineServer> {
  const nodes = new Map<Socket, Map<string, NodePose>>();
  return listenForLines("nodes", address, [port], (socket) => {
    socket.on("end", () => socket.end()).on("close", () => nodes.delete(socket));
    const answer = (line: string): void => {
      const message = nodeMessage.safeParse(parseJsonLine(line)).data;
      if (!message || socket.writableLength > STUCK_BYTES) return void socket.destroy();
      nodes.set(socket, posesIn(message[1]));
      const others = [...nodes].flatMap(([node, poses]) => (node === socket ? [] : [...poses]));
      socket.write(`${JSON.stringify(Object.fromEntries(others))}\n`);
    };
    readLines(socket, (lines) => {
      for (const line of lines) if (!socket.destroyed) answer(line);
    });
  });
}
