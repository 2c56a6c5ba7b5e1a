import { triage } from "../../src/index.js";

/** A package that ships `lib` and its README, and nothing else. */
export const PACKAGE = {
  "package.json": JSON.stringify({ name: "sample", version: "1.0.0", files: ["lib"] }),
  "README.md": "# sample\n",
  "lib/index.js": "module.exports = 1;\n",
  "docs/setup.md": "Set-up notes.\n",
  "test/a.test.js": "// a test\n",
};

export function reportOf(findings, scanner = "sample-scanner") {
  const complete = findings.map((finding) => ({ ruleId: "R1", severity: "high", message: "Suspicious", ...finding }));
  return { content: JSON.stringify({ scanner: { name: scanner }, findings: complete }) };
}

export const voting = (reason) => ({
  id: "scripted",
  classify: async (questions) => questions.map(({ id }) => ({ id, reason })),
});

/** One finding in `PACKAGE` and `files`, with a model that names `reason`. */
export async function triageOne(files, finding, reason, options = {}) {
  const artifact = { files: { ...PACKAGE, ...files } };
  const { findings } = await triage({
    artifact,
    reports: [reportOf([finding])],
    classifier: voting(reason),
    ...options,
  });
  return findings[0];
}

export const verdictOf = ({ outcome, code }) => (code ? `${outcome}:${code}` : outcome);
