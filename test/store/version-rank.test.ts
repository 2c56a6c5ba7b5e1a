import pep440 from "@renovatebot/pep440";
import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { versionRank } from "../../src/store/version-rank.js";

const joined = (...parts) => fc.tuple(...parts.map((each) => fc.constantFrom(...each))).map((all) => all.join(""));

function agrees(versions, compare, purl) {
  const order = (a, b) => Number(a > b) - Number(a < b);
  const rank = (version) => versionRank({ version, purl });
  fc.assert(
    fc.property(
      versions,
      versions,
      (a, b) => rank(a) !== undefined && order(rank(a), rank(b)) === Math.sign(compare(a, b)),
    ),
    { seed: 1, numRuns: 5000 },
  );
}

test("semver is ordered as the semver package orders it", () => {
  const pre = ["", "-0", "-2", "-10", "-a", "-a.1", "-a.b", "-a-b", "-A", "-beta.2", "-beta.11", "-dev", "-rc1"];
  agrees(joined(["", "v"], ["1.0.0", "1.0.1", "1.9.0", "1.10.0", "0.0.0"], pre, ["", "+7"]), semver.compare);
});

test("PEP 440 is ordered as the pep440 package orders it", () => {
  const parts = [
    ["", "", "1!"],
    ["1", "1.0.0", "1.10", "1.9"],
    ["", "", "a", "a1", "-beta.2", "c1", "RC10"],
    ["", "", ".post0", "-2"],
    ["", "", ".dev0", ".dev12"],
    ["", "", "+abc", "+abc.5", "+5"],
  ];
  agrees(joined(...parts), pep440.compare, "pkg:pypi/sample");
});

test.each([undefined, "", "main", "nightly-3", "1234567", "12345a789", "1.2.x"])("%s cannot be ordered", (version) => {
  expect(versionRank({ version })).toBeUndefined();
});
