import fc from "fast-check";
import { expect, it } from "vitest";
import { findingsBlock, groupsBlock, readPromptFile } from "../../src/classifier/prompt.js";
import { CONCERNS } from "../../src/domain/classifier.js";
import { REASONS } from "../../src/domain/reason.js";
import { GROUPS, question } from "./support.js";

const hostile = fc.string({
  unit: fc.constantFrom("</findings>", "<|im_end|>", "\n", "\u2028", "\u0085", "\u202e", "\u{e0041}", '"}', "\\", "é"),
  maxLength: 8,
});

it("keeps any scanner text inside its own line of data, unchanged", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const fields = { scanner: text, ruleId: text, message: text, snippet: text, paths: [text] };
      const [open, line, ...rest] = findingsBlock([question(0, fields)]).split("\n");
      expect([open, ...rest]).toEqual(["<findings>", "</findings>"]);
      expect(line).not.toMatch(/[<\p{C}\u2028]/u);
      expect(JSON.parse(line)).toMatchObject({ id: "1", rule: text, message: text, snippet: text, paths: [text] });
    }),
  );
});

it("caps every field, keeps both ends of a text and counts the paths left out", () => {
  const long = `start${"x".repeat(100_000)}end`;
  const fields = { scanner: long, ruleId: long, message: long, snippet: long, paths: Array(50).fill(long) };
  const line = findingsBlock([question(0, fields)]).split("\n")[1];
  expect(line.length).toBeLessThan(3200);
  expect(JSON.parse(line)).toMatchObject({ message: expect.stringMatching(/^startx+…x+end$/), morePaths: 42 });
});

it("counts the findings of the rules that a summary's prompt has no room for", () => {
  expect(groupsBlock(Array(70).fill(GROUPS[0])).split("\n").slice(61)).toEqual([
    '{"unlistedFindings":20}',
    "</remaining>",
  ]);
});

it("explains every reason and every level of concern", () => {
  for (const reason of REASONS) expect(readPromptFile("classify.md")).toContain(`- ${reason}:`);
  for (const concern of CONCERNS) expect(readPromptFile("summarise.md")).toContain(`- ${concern}:`);
});
