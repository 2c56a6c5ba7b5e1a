import fc from "fast-check";
import { expect, test } from "vitest";
import { dismissedFor, outcomeUnder } from "../../src/domain/outcome-under.js";
import { REASONS } from "../../src/domain/reason.js";
import { forInstalls, installManifest, triage } from "../../src/index.js";
import { reportOf } from "../support/triage.js";
import { MONOREPO, obviousReason } from "./monorepo.js";

const RUNS = { numRuns: 25 };
const TIME = 120_000;

/** Each changes which installs there are, or what they hold. */
const VARIATIONS = [
  { "gemini-extension.json": undefined },
  { "gemini-extension.json": undefined, Dockerfile: undefined },
  { Dockerfile: "FROM scratch\nCOPY packages/b /app\n" },
  { "packages/a/package.json": '{"name":"@scope/a","version":"1.0.0","dependencies":{"b":"workspace:*"}}' },
  { "packages/b/package.json": '{"name":"b","version":"1.0.0","files":["lib"],"scripts":{"prepack":"mystery ../.."}}' },
  { "README.md": "Run `sh scripts/release.sh` to install.\n" },
];
const PLACES = [...Object.keys(MONOREPO), "packages/a/test", "packages/b", "missing.js"];

const finding = fc.record({
  path: fc.constantFrom(...PLACES),
  related: fc.array(fc.record({ path: fc.constantFrom(...PLACES) }), { maxLength: 1, size: "small" }),
  severity: fc.constantFrom("critical", "high", "low"),
  ruleId: fc.constantFrom("shell-call", "hardcoded-secret"),
  vote: fc.oneof(fc.constant("obvious"), fc.constantFrom(...REASONS, "placeholder_value", null, "silent")),
});
const scenario = fc.record({
  changes: fc.subarray(VARIATIONS),
  findings: fc.array(finding, { minLength: 20, maxLength: 30 }),
  policy: fc.constantFrom("default", "placeholders"),
  picks: fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
});

async function play({ changes, findings, policy, picks }) {
  const files = Object.entries(Object.assign({}, MONOREPO, ...changes)).filter(([, text]) => text !== undefined);
  const reported = findings.map(({ vote: _, ...rest }, at) => ({ ...rest, line: 1, message: `${at}` }));
  const classify = async (questions) =>
    questions.flatMap(({ id, message, paths }) => {
      const { vote } = findings[Number(message)];
      return vote === "silent" ? [] : { id, reason: vote === "obvious" ? obviousReason(paths[0]) : vote };
    });
  const input = {
    artifact: { files: Object.fromEntries(files) },
    reports: [reportOf(reported)],
    classifier: { id: "scripted", classify },
    policy,
  };
  const whole = JSON.parse(JSON.stringify(await triage(input)));
  const ids = whole.installs.map(({ id }) => id);
  return { input, whole, ids, chosen: [...new Set(picks.map((pick) => ids[pick % ids.length]))] };
}

const dismissedIn = ({ findings }) => findings.filter(({ outcome }) => outcome === "dismissed");
const holds = (check) => () =>
  fc.assert(
    fc.asyncProperty(scenario, async (each) => check(await play(each))),
    RUNS,
  );

test(
  "the view equals a run with those installs, also when made from another view",
  holds(async ({ input, whole, ids, chosen }) => {
    const { review: _, ...run } = await triage({ ...input, installs: chosen });
    for (const from of [whole, forInstalls(whole, [ids[0]])]) {
      const { review: _, ...view } = forInstalls(from, chosen);
      expect(view).toEqual(run);
    }
    expect(forInstalls(run, ids).findings).toEqual(whole.findings);
  }),
  TIME,
);

test(
  "choosing more installs never dismisses more, and the score never moves",
  holds(({ whole, ids, chosen }) => {
    const fewer = forInstalls(whole, chosen);
    const dismissed = dismissedIn(fewer).map(({ id }) => id);
    for (const added of ids) {
      const more = forInstalls(whole, [...chosen, added]);
      expect(dismissed).toEqual(expect.arrayContaining(dismissedIn(more).map(({ id }) => id)));
      expect([more.score, more.sources[0].score]).toEqual([whole.score, whole.sources[0].score]);
    }
  }),
  TIME,
);

test(
  "the score of a run does not depend on its choice",
  holds(async ({ input, whole, chosen }) => {
    expect((await triage({ ...input, installs: chosen, perInstall: false })).score).toEqual(whole.score);
  }),
  TIME,
);

test(
  "nothing is dismissed for an install that holds its file, or without the classifier",
  async () => {
    let checked = 0;
    await holds(async ({ input, whole, chosen }) => {
      for (const id of chosen) {
        const view = forInstalls(whole, [id]);
        const manifest = await installManifest(input.artifact, { installs: [id] });
        const byPath = new Map(manifest.files.map((file) => [file.path, file]));
        for (const { files, reason, classifier, checker } of dismissedIn(view)) {
          expect(classifier.reason).toBe(reason);
          if (input.policy === "placeholders" && reason === "placeholder_value") continue;
          expect(files.map((path) => byPath.get(path).status)).toEqual(files.map(() => "outside"));
          expect(checker.files[0].evidence).toEqual(byPath.get(checker.files[0].path).evidence);
          checked++;
        }
        const listed = whole.installs.find((install) => install.id === id);
        const { counts, findings, criticals, dismissible } = view.headline;
        expect(listed).toMatchObject({ counts, findings, criticals, dismissible, files: view.sources[0].files });
        for (const [at, each] of whole.findings.entries()) {
          expect(view.findings[at]).toMatchObject(outcomeUnder(whole, each, id));
          expect(dismissedFor(whole, each).includes(listed)).toBe(view.findings[at].outcome === "dismissed");
        }
      }
    })();
    expect(checked).toBeGreaterThan(0);
  },
  TIME,
);
