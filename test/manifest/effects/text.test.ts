import { expect, test } from "vitest";
import { ANY, combine, eitherOf } from "../../../src/manifest/effects/text.js";

test("a list that grows under conditions keeps each word, and not each combination", () => {
  const words = Array.from({ length: 30 }, (_, n) => `docs/${n}.md`);
  let lists = ["cp"];
  for (const word of words) lists = eitherOf(lists, combine([lists, [word]], " "));
  expect(lists.length).toBeLessThan(100);
  expect(lists.join(" ")).not.toContain(ANY);
  for (const word of words) expect(lists.some((list) => list.endsWith(` ${word}`))).toBe(true);
});

test("paths are all kept", () => {
  const [folders, names] = [[..."abcdef"], [..."uvwxyz"]];
  expect(combine([folders, names], "/")).toHaveLength(36);
});
