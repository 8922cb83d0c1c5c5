import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { expect, it } from "vitest";

const CONTENTS = "docs/README.md";
const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name.replaceAll("\\", "/")));
const pages = ["README.md", ...filesIn("docs", /\.md$/)];
const proseOf = (page) => readFileSync(page, "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub makes them of headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
const links = pages.flatMap(linksOf);
const unreached = (files, from) => files.filter((file) => !from.some(({ target }) => target === file));

it("every link of the README and the manual leads to a file and a heading that exist", () => {
  const resolves = ({ target, anchor }) => existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
  expect(links.filter((link) => !resolves(link))).toEqual([]);
});

it("the README points to the contents, which lists every page", () => {
  expect(unreached([CONTENTS], linksOf("README.md"))).toEqual([]);
  expect(unreached(pages, linksOf(CONTENTS))).toEqual(["README.md", CONTENTS]);
});

it("every picture is shown", () => {
  expect(unreached(filesIn("docs/images", /\.(jpg|png)$/), links)).toEqual([]);
});

it("every page that the source or an example names exists", () => {
  const files = ["src", "systems", "components", "scenarios", "examples"].flatMap((folder) =>
    filesIn(folder, /\.(ts|mjs|py|yaml|html)$/),
  );
  const named = files.flatMap((file) => readFileSync(file, "utf8").match(/docs\/[\w/-]+\.md/g) ?? []);
  expect(named.filter((page) => !pages.includes(page))).toEqual([]);
});
