import { Option } from "commander";
import { parsePort } from "./arguments.ts";

export interface ServeFlags {
  port?: number;
  listen: string;
  open: boolean;
}

/** The options of every command that serves a page. */
export function serveOptions(): Option[] {
  return [
    new Option("--port <n>", "port of the page; 0 takes any").argParser(parsePort),
    new Option("--listen <address>", "where servers listen; beyond loopback the page needs a token").default(
      "127.0.0.1",
    ),
    new Option("--no-open", "do not open a browser"),
  ];
}
