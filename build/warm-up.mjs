// Begins a ride, which compiles most of what any start needs, and saves that code.
import { saveCode } from "../dist/code-cache.js";

process.argv.push("--headless", "--autopilot", "--duration", "0.2");
await import("../dist/cli.js");
saveCode();
