import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { range } from "d3-array";
import { expect, test } from "vitest";
import { inOrder } from "../../../../src/app/node/batch/in-order.ts";
import { workThrough } from "../../../../src/app/node/batch/pool.ts";
import { scratchFolder } from "../../../support/cli.ts";

function workerOf(source) {
  const path = join(scratchFolder(), "worker.mjs");
  writeFileSync(path, source);
  return pathToFileURL(path).href;
}

const tasks = range(60);

async function resultsOf(source, threads = 2) {
  const perform = (task) => setTimeout(task % 3, { task, by: "here" });
  const results = [];
  for await (const result of inOrder({ tasks, threads, perform, worker: workerOf(source) })) results.push(result);
  return results;
}

test("results keep their order, whichever thread made them", async () => {
  const results = await resultsOf('export default (task) => ({ task, by: "worker" });');
  expect(results.map(({ task }) => task)).toEqual(tasks);
  expect(new Set(results.map(({ by }) => by))).toEqual(new Set(["here", "worker"]));
});

test("a task that its worker throws or dies at is done here", async () => {
  const results = await resultsOf("export default (task) => task === 1 ? process.exit(1) : Promise.reject(task);");
  expect(results).toEqual(tasks.map((task) => ({ task, by: "here" })));
});

test.each([2, 4])("all is done here if the workers cannot start, with %i threads", async (threads) => {
  const results = await resultsOf('throw new Error("out of memory");', threads);
  expect(results).toEqual(tasks.map((task) => ({ task, by: "here" })));
});

test("rides whose workers cannot start end with the workers' error", async () => {
  const work = { worker: workerOf('throw new Error("out of memory");'), runs: tasks, done: 0, jobs: 2 };
  await expect(workThrough({ ...work, taskOf: () => ({}), take: () => {} })).rejects.toThrow("out of memory");
});

test("only a few results wait for one that is slow, and a reader may stop early", async () => {
  const worker = workerOf("export default (task) => new Promise((resolve) => setTimeout(resolve, 200, task));");
  const performed = [];
  const perform = async (task) => performed.push(task) && task;
  for await (const task of inOrder({ tasks, threads: 2, perform, worker })) if (task === 1) break;
  expect(Math.max(...performed)).toBeLessThan(20);
});

test("a worker is imported, since Node aborts if its thread is ended while it is required", async () => {
  const results = await resultsOf(`
    import { createRequire } from "node:module";
    const required = Object.keys(createRequire(import.meta.url).cache);
    export default () => ({ isRequired: required.some((path) => path.endsWith("worker.mjs")) });`);
  expect(new Set(results.map(({ isRequired }) => isRequired))).toEqual(new Set([undefined, false]));
});
