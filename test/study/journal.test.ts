import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readJournal } from "../../src/study/journal.ts";
import { Progress } from "../../src/study/progress.ts";

const text = readFileSync("test/stored/version-1/plan-data/P1/journal.jsonl", "utf8");

test.each([text, `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`])("a journal of version 1 is read", (saved) => {
  const progress = new Progress(readJournal(saved, "journal.jsonl"));
  expect(progress.open).toBeUndefined();
  expect(progress.attempts).toMatchObject([{ number: 1, outcome: "done", answers: [{ question: "ease" }] }]);
});

test("one that is cut anywhere gives its whole lines", () => {
  for (let length = 0; length < text.length; length++) {
    const journal = readJournal(text.slice(0, length), "journal.jsonl");
    expect(journal ? journal.entries.length + 1 : 0).toBe(text.slice(0, length + 1).split("\n").length - 1);
  }
});

test("a later version or a foreign line is refused", () => {
  expect(() => readJournal(text.replace('"version":1', '"version":3'), "j")).toThrow("j: is of version 3");
  expect(() => readJournal(`${text}{"type":"upgraded","version":3}`, "j")).toThrow("j: is of version 3");
  expect(() => readJournal(text.replace('"started"', '"begun"'), "j")).toThrow("j:2: is not a line");
});
