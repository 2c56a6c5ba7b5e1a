import { expect, test } from "vitest";
import { openTrees } from "../../src/artifact/open.js";
import { EXPORTS } from "../../src/export/formats.js";
import { manifestText } from "../../src/export/manifest-text.js";
import { installManifest, triage } from "../../src/index.js";
import { renderStandalonePanel } from "../../src/pages/standalone.js";
import { loadPolicy } from "../../src/policy/load-policy.js";
import { surveyFor } from "../../src/triage/reuse-manifest.js";
import { tarOf } from "../support/archives.js";
import { PACKAGE, reportOf, verdictOf, voting } from "../support/triage.js";

const manifest = JSON.stringify({ name: "sample", version: "1.0.0", files: ["lib"], scripts: { build: "frobnicate" } });
const artifact = { files: { ...PACKAGE, "package.json": manifest, "checks/b.js": "// a check\n" } };
const packed = { "package.json": manifest, "lib/index.js": PACKAGE["lib/index.js"], "lib/bundle.js": "exports.b=2" };
const published = { archive: tarOf(Object.entries(packed).map(([path, text]) => ({ path: `package/${path}`, text }))) };
const WITH_CHECKS = { name: "checks", roles: { test_or_fixture: ["checks/**"] } };

const run = (policy) =>
  triage({
    artifact,
    published,
    policy,
    reports: [reportOf([{ path: "test/a.test.js" }, { path: "checks/b.js" }])],
    classifier: voting("test_or_fixture"),
  });

test("the policy's roles say which doubts an archive with generated files settles", async () => {
  const statusOfCheck = async (policy) =>
    (await installManifest(artifact, { published, policy })).files.find(({ path }) => path === "checks/b.js").status;
  expect([await statusOfCheck(), await statusOfCheck(WITH_CHECKS)]).toEqual(["unknown", "outside"]);
  expect((await run()).findings.map(verdictOf)).toEqual(["dismissed", "refused:install_unknown"]);
  expect((await run(WITH_CHECKS)).findings[1].outcome).toBe("dismissed");
});

test("a survey is not reused under other roles", async () => {
  const kept = new Map();
  const store = { recall: async (key) => kept.get(key), remember: (key, survey) => kept.set(key, survey) };
  const { tree, published: archives } = await openTrees(artifact, published);
  for (const policy of [WITH_CHECKS, WITH_CHECKS, { name: "checks" }]) {
    await surveyFor(tree, { policy: loadPolicy(policy), published: archives }, store);
  }
  expect(kept.size).toBe(2);
});

test("every view for people names the generated files that need a scan", async () => {
  const result = await run();
  for (const view of [
    EXPORTS.text.render(result),
    EXPORTS.markdown.render(result),
    renderStandalonePanel({ result, manifests: {}, reports: [] }),
    manifestText(await installManifest(artifact, { published })),
  ]) {
    expect(view).toMatch(/a\s+scan\s+of\s+their\s+own:\s+lib\/bundle\.js/);
  }
});
