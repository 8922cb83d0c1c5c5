import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { diskFiles } from "../../../src/app/node/process/disk-files.ts";
import { Warnings } from "../../../src/base/files/warnings.ts";
import { runCli, scratchFolder } from "../../support/cli.ts";

it("lists a hundred kinds of warning, and counts the rest", () => {
  const warnings = new Warnings();
  for (let at = 0; at < 1000; at++) warnings.add(`kind ${at % 500}`);
  expect(warnings.list().slice(99)).toEqual(["kind 99 (2 times)", "Further warnings are left out (800 times)"]);
});

it("refuses a file over 1 GB before reading any of it", async () => {
  const file = join(scratchFolder({ "huge.net.xml": "" }), "huge.net.xml");
  truncateSync(file, 2 ** 30 + 1);
  await expect(diskFiles.open(file)).rejects.toThrow("larger than the limit of 1 GB");
});

it("refuses a time too late to count milliseconds", async () => {
  const { status, stderr } = await runCli(["simulate", "dooring", "--begin", "1e14"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("from 0 to 10^12 s")]);
});
