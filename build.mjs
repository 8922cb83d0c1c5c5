import { execFile } from "node:child_process";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { encloseChunks } from "./build/enclose.mjs";
import { generatingPlugin } from "./build/modules.mjs";
import { shareShapesOfSpreads } from "./build/spreads.mjs";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

async function bundleForBrowser(entry, keepsNames = false) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    outdir: "dist",
    bundle: true,
    minifyIdentifiers: !keepsNames,
    minifySyntax: true,
    minifyWhitespace: true,
    write: false,
    // From file:// only classic scripts run.
    format: "iife",
    target: "es2022",
    alias: { timers: "timers-browserify" },
    plugins: [generatingPlugin],
  });
  const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  // "<!--" would change where a browser thinks the script ends; esbuild escapes "</script" itself.
  return { script: textOf(".js").replaceAll("<!--", "\\x3c!--"), style: textOf(".css") };
}

async function buildPage(folder, output, workerEntry) {
  const [{ script, style }, worker] = await Promise.all([
    // With its names, a profile of the render loop can be read.
    bundleForBrowser(`${folder}/main.ts`, true),
    workerEntry && bundleForBrowser(workerEntry),
  ]);
  const html = (await readFile(`${folder}/page.html`, "utf8"))
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- worker -->", () => worker.script)
    .replace("<!-- script -->", () => `<script>${script}</script>`);
  await writeFile(output, html);
}

function bundleForNode(entryPoints, chunkNames) {
  return build({
    entryPoints,
    chunkNames,
    // Chunks lie beside the entries, so `import.meta.url` finds the pages from any of them.
    outdir: "dist",
    bundle: true,
    splitting: true,
    minifySyntax: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["zeromq", "open", "koffi"],
    // Bundled CommonJS libraries still call require for Node's own modules.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
    plugins: [generatingPlugin],
  });
}

async function buildForNode() {
  const command = {
    cli: "src/app/main.ts",
    "analyze-worker": "src/app/commands/analyze/worker.ts",
    "check-worker": "src/app/commands/study/check-worker.ts",
    "sweep-worker": "src/app/commands/sweep/worker.ts",
  };
  await Promise.all([bundleForNode(command), bundleForNode({ library: "src/app/library.ts" }, "library-[hash]")]);
  await shareShapesOfSpreads("dist");
  await encloseChunks("dist");
  await copyFile("build/code-cache.mjs", "dist/code-cache.js");
  await copyFile("src/app/node/batch/thread-entry.cjs", "dist/thread-entry.cjs");
  // In a process of its own, since V8 takes only code that was compiled with the same flags.
  await promisify(execFile)(process.execPath, ["build/warm-up.mjs"]);
}

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
await Promise.all([
  buildPage("src/app/page", "dist/kerbside.html", "src/app/worker/main.ts"),
  buildPage("src/app/operator", "dist/operator.html"),
  buildForNode(),
]);
