import { execFile } from "node:child_process";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { encloseChunks } from "./build/enclose.mjs";
import { generatedModules, sourceOfGenerated } from "./build/modules.mjs";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

function supply(modules) {
  return {
    name: "generated-modules",
    setup(bundler) {
      bundler.onResolve({ filter: /^kerbside:/ }, ({ path }) => ({ path, namespace: "generated" }));
      bundler.onLoad({ filter: /./, namespace: "generated" }, ({ path }) => ({
        contents: sourceOfGenerated(path, modules),
      }));
    },
  };
}

async function bundleForBrowser(entry, modules, keepsNames = false) {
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
    plugins: [supply(modules)],
  });
  const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: textOf(".js"), style: textOf(".css") };
}

async function buildPage(template, entry, output, modules) {
  // With its names, a profile of the render loop can be read.
  const { script, style } = await bundleForBrowser(entry, modules, true);
  // "<!--" would change where a browser thinks the script ends; esbuild escapes "</script" itself.
  const html = (await readFile(template, "utf8"))
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script>${script.replaceAll("<!--", "\\x3c!--")}</script>`);
  await writeFile(output, html);
}

async function buildGame() {
  const worker = await bundleForBrowser("src/app/worker/main.ts", generatedModules);
  const modules = { ...generatedModules, "kerbside:worker": () => worker.script };
  await buildPage("src/app/page/page.html", "src/app/page/main.ts", "dist/kerbside.html", modules);
}

function bundleForNode() {
  return build({
    entryPoints: {
      cli: "src/app/main.ts",
      library: "src/app/library.ts",
      "analyze-worker": "src/app/commands/analyze/worker.ts",
      "check-worker": "src/app/commands/study/check-worker.ts",
      "sweep-worker": "src/app/commands/sweep/worker.ts",
    },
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
    plugins: [supply(generatedModules)],
  });
}

async function buildCommand() {
  await bundleForNode();
  await encloseChunks("dist");
  await copyFile("build/code-cache.mjs", "dist/code-cache.js");
  // In a process of its own, since V8 takes only code that was compiled with the same flags.
  await promisify(execFile)(process.execPath, ["build/warm-up.mjs"]);
}

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
await Promise.all([
  buildGame(),
  buildPage("src/app/operator/page.html", "src/app/operator/main.ts", "dist/operator.html", generatedModules),
  buildCommand(),
]);
