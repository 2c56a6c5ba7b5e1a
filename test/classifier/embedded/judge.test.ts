import { expect, it } from "vitest";
import { judge } from "../../../src/classifier/embedded/judge.js";

function readingOf({ inRole = 0.9, hostile = 0.1, placeholder = 0, ...rest }) {
  return {
    role: "test_or_fixture",
    inRole: { p: inRole, where: "the path", words: ["tests"] },
    hostile: { p: hostile, where: "line 3", words: [".ssh", "post"] },
    placeholder: { p: placeholder, where: "line 3", words: [] },
    matchAt: "line 3",
    ...rest,
  };
}

it.each([
  [{}, "test_or_fixture", /^The path fits \(p = 0.90\), by “tests”\. Line 3 reads like a routine/],
  [{ matchAt: undefined }, "test_or_fixture", /No code was shown, and the message reads like a routine/],
  [{ isCut: true, placeholder: 0.9 }, null, /too long/],
  [{ inRole: 0.59 }, null, /^No reason/],
  [{ hostile: 0.41 }, null, /^Line 3 reads like an attack.*\(p = 0.41\), by “.ssh”, “post”\.$/],
  [{ placeholder: 0.7 }, "placeholder_value", /^Line 3 reads like a stand-in value \(p = 0.70\)\.$/],
  [{ placeholder: 0.5, inRole: 0.1 }, null, /^No reason/],
  [{ placeholder: 0.95, hostile: 0.8 }, null, /attack/],
])("at a threshold of 0.6, reads %j as %s", (odds, reason, rationale) => {
  expect(judge(readingOf(odds), 0.6)).toEqual({ reason, rationale: expect.stringMatching(rationale) });
});
