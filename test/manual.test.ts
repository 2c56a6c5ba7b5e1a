import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked } from "marked";
import { expect, test } from "vitest";

const DOCS = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(page, "utf8")), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

const linksOf = (page) => tokensOf(page, "link", "image").map(({ href }) => href);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  tokensOf(page, "heading").map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(["README.md", "SECURITY.md", ...DOCS])("the links and anchors of %s resolve", (page) => {
  const isBroken = (link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  };
  expect(linksOf(page).filter((link) => !URL.canParse(link) && isBroken(link))).toEqual([]);
});

test("the README links to every page", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(DOCS));
});
