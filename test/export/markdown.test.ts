import { marked } from "marked";
import { expect, it } from "vitest";
import { renderMarkdown } from "../../src/export/markdown.js";
import { build } from "../reports/samples.js";
import { resultOf, saying } from "./result.js";

/** The page without what its code spans hold. */
const frameOf = async (text) =>
  marked.parse(renderMarkdown(await saying(text))).replace(/<code>.*?<\/code>/gs, "<code/>");

it.each([
  "@everyone fixes #1 :tada: https://example.com",
  "[a](https://example.com) ![b](c) <img src=x> </details> <!--",
  "a | b \\| c \\\\| d\\",
  "` **bold** `` ``` $x$",
  "`",
  "line\n\n# heading\r\n```",
])("keeps %j as text", async (text) => {
  expect(await frameOf(text)).toBe(await frameOf("plain"));
});

it("fits a pull-request comment, and keeps the worst", async () => {
  const long = "名".repeat(300);
  const findings = ["lib/a.js", "test/a.py", "docs/a.md", long].flatMap((path) =>
    Array.from({ length: 200 }, (_, index) => ({ ruleId: `${index}${long}`, message: long, path })),
  );
  const comment = renderMarkdown(
    await resultOf([build.twokey(...findings, { ruleId: "worst", severity: "critical", path: "lib/a.js" })]),
  );
  expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
  expect(comment).toContain("`worst`");
  expect(comment).toMatch(/\d+ more findings in the full result/);
  expect(comment.trimEnd()).toMatch(/<\/details>$/);
});
