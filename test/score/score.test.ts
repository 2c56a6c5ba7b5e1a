import { expect, test } from "vitest";
import { loadPolicy } from "../../src/policy/load-policy.js";
import { scoreReports, worstScore } from "../../src/score/score.js";

const complete = { status: "complete", count: 0 };
const score = (severities, scanners) => scoreReports(severities, scanners, loadPolicy().weights);

test.each([
  [["critical"], [complete], "flagged", 75],
  [[], [{ ...complete, scoreValue: 59 }], "flagged", 100],
  [[], [{ ...complete, scoreValue: 60 }], "clean", 100],
  [[], [], "unrated", null],
  [
    [],
    [
      { status: "not_applicable", count: 0 },
      { status: "incomplete", count: 0 },
    ],
    "unrated",
    null,
  ],
  [["low"], [{ status: "incomplete", count: 1 }], "caution", 99],
  [[], [complete, { status: "no_report", count: 0 }], "caution", 100],
  [[], [complete, { status: "not_applicable", count: 0 }], "clean", 100],
  [["unknown"], [complete], "caution", 96],
  [["medium"], [complete], "caution", 96],
  [Array(11).fill("high"), [complete], "caution", 0],
  [["low", "info"], [complete], "clean", 99],
])("%j from %j is %s", (severities, scanners, badge, composite) => {
  expect(score(severities, scanners)).toMatchObject({ badge, composite });
});

test("a source that nobody examined is worse than one with cautions", () => {
  expect(worstScore([score(["high"], [complete]), score([], [])])).toMatchObject({ badge: "unrated", composite: 90 });
});
