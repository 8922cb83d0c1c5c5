import { Command } from "commander";
import { MULTI_NODE_PORT, serveNodes } from "../node/features/robots/node-server.ts";
import { parsePort } from "../node/process/arguments.ts";
import { onInterrupt } from "../node/process/signals.ts";

export function multinodeCommand(): Command {
  return new Command("multinode")
    .description("serve the poses of several simulations to each other")
    .option("--port <n>", "TCP port; 0 takes any", parsePort, MULTI_NODE_PORT)
    .option("--listen <address>", "where to listen", "127.0.0.1")
    .action(async ({ port, listen }: { port: number; listen: string }) => {
      const server = await serveNodes(listen, port);
      const interrupted = new Promise<void>((resolve) => onInterrupt(resolve));
      console.log(`Ready: ${listen}:${server.port}`);
      await interrupted;
      await server.close();
    });
}
