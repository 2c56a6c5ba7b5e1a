import { expect, test } from "vitest";
import { triageOne } from "../support/triage.js";

const A = ".github/workflows/a.yml";
const B = ".github/workflows/b.yml";
const RELEASES = "builds or publishes the release: ";
const HOLDS = "holds the means to change the release: ";
const UNLIMITED = "a token that no permissions limit";

/** With a head of two lines, the first step is on line 6. */
const workflow = (head, ...steps) => `${head}\njobs:\n  a:\n    steps:\n${steps.map((s) => `      - ${s}\n`).join("")}`;
const reading = (...steps) => workflow("on: push\npermissions: { contents: read }", ...steps);
const open = (...steps) => workflow("on: push\nname: Pack", ...steps);
const after = (title, ...steps) =>
  workflow(`on: { workflow_run: { workflows: [${title}] } }\npermissions: {}`, ...steps);
const UPLOAD = "uses: actions/upload-artifact@v4";
const DOWNLOAD = "uses: actions/download-artifact@v4";

/** What the checker says against the file's role, whatever the install holds. */
async function refusalOf(files, path = A, options = {}) {
  const tree = typeof files === "string" ? { [A]: files } : files;
  const { checker, outcome } = await triageOne(tree, { path }, "ci_or_editor_config", options);
  const refusal = checker.objections.find(({ code }) => code === "reason_mismatch");
  return refusal ? refusal.detail.slice(path.length + 1) : outcome;
}

test.each([
  [workflow("on: push\npermissions: write-all", "run: a"), "line 2 grants write permission for everything"],
  [`${reading("run: a")}    permissions:\n      issues: "write"\n`, "line 8 grants write permission for issues"],
  ["x: &p { contents: write }\njobs: { a: { permissions: *p } }", "line 1 grants write permission for contents"],
  [reading("run: |\n          a\n          b ${{ secrets.KEY }}"), "line 8 hands the secret KEY to a step"],
  [reading("run: a ${{ format('}}{0}', Secrets['KEY']) }}"), "line 6 hands the secret KEY to a step"],
  [reading("run: a ${{ secrets.CODECOV_TOKEN || secrets.KEY }}"), "line 6 hands the secret KEY to a step"],
  [reading('run: "a ${{ s\\x65crets.KEY }}"'), "line 6 hands the secret KEY to a step"],
  [reading("run: a ${{ toJSON(secrets) }}"), "line 6 hands secrets to a step"],
  ["permissions: {}\njobs:\n  a:\n    uses: a/b/c.yml@v1\n    secrets: inherit", "line 5 hands on every secret"],
  [open("run: a ${{ github.token }}"), `line 6 uses ${UNLIMITED}`],
  [open("run: git push origin dist"), `line 6 uses ${UNLIMITED}`],
  [workflow("on: [push, pull_request_target]", "run: a"), `line 1 lets strangers start it with ${UNLIMITED}`],
  [workflow("on:\n  issue_comment:", "run: a"), `line 2 lets strangers start it with ${UNLIMITED}`],
  ["jobs:\n  a:\n    uses: a/b/c.yml@v1", `line 3 gives another repository's workflow ${UNLIMITED}`],
])("a workflow that holds the means is refused by its line (%#)", async (text, said) => {
  expect(await refusalOf(text)).toBe(HOLDS + said);
});

test.each([
  [reading("run: a", "run: docker buildx build -o type=registry ."), "line 7 publishes it"],
  [reading("run: >\n          npm\n          publish"), "line 7 publishes it"],
  [reading("run: a", "uses: softprops/action-gh-release@v2"), "line 7 publishes it"],
  [open("uses: acme/crate-publish@v1"), "line 6 publishes it"],
  [workflow("on: push\npermissions: { contents: write }", "run: unheard-of release"), "line 6 publishes it"],
  [{ [A]: reading("run: a", "run: make ship"), Makefile: "ship:\n\tcargo publish\n" }, "line 7 publishes it"],
  [{ [A]: reading("run: sh ci/go.sh"), "ci/go.sh": "cargo publish" }, "line 6 runs ci/go.sh, which publishes it"],
  [
    workflow("on: { push: { tags: [v*] } }", "run: curl -u ${{ secrets.KEY }} -T a.zip $HOST"),
    "line 1 starts it for a release, with the means to publish",
  ],
])("a workflow that publishes is refused by its line (%#)", async (files, said) => {
  expect(await refusalOf(files)).toBe(RELEASES + said);
});

test.each([
  ["by its title", after("Pack", DOWNLOAD, "run: npm publish a.tgz")],
  ["by a pattern", after("Pa*", DOWNLOAD, "run: npm publish a.tgz")],
  ["by a run's number", reading("run: gh run download $RUN", "run: npm publish a.tgz")],
  ["for an unknown tool with a secret", after("Pack", DOWNLOAD, "run: send ${{ secrets.KEY }}")],
])("a workflow builds what another fetches %s", async (_how, taker) => {
  const files = { [A]: open("run: sh ci/stamp.sh", UPLOAD), [B]: taker, "ci/stamp.sh": "" };
  expect(await refusalOf(files)).toBe(`${RELEASES}line 7 hands files to ${B}`);
  expect(await refusalOf(files, "ci/stamp.sh")).toBe(`${RELEASES}${A} runs it on line 6`);
});

test("files are also handed over by a local action and by a cache", async () => {
  const action = { ".github/actions/keep/action.yml": `runs:\n  steps:\n    - ${UPLOAD}\n` };
  const taker = after("Pack", DOWNLOAD, "run: npm publish a.tgz");
  const said = `${RELEASES}line 6 hands files to ${B}`;
  expect(await refusalOf({ ...action, [A]: open("uses: ./.github/actions/keep"), [B]: taker })).toBe(said);
  const cache = (verb) => `{ uses: actions/cache/${verb}@v4, with: { key: built } }`;
  expect(await refusalOf({ [A]: open(cache("save")), [B]: open(cache("restore"), "run: npm publish") })).toBe(said);
});

test("a called workflow has its caller's permissions", async () => {
  const files = { [A]: open("run: a"), [B]: `permissions: write-all\njobs:\n  a:\n    uses: ./${A}\n` };
  expect(await refusalOf(files)).toBe(`${HOLDS}${B} runs it on line 4 with its own`);
});

const multiplying = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join("\n");

test.each([
  ["no YAML", "jobs: [a"],
  ["two documents", "on: push\n---\npermissions: write-all"],
  ["an alias that holds itself", "a: &a { b: *a }"],
  ["a merge that holds itself", "a: &a { <<: *a }"],
  ["aliases that multiply", `a0: &a0 x\n${multiplying}`],
  ["nested too deep", "- ".repeat(400_000)],
  ["too long", `# ${"-".repeat(1024 ** 2)}`],
])("a workflow is in doubt when it is %s", async (_what, text) => {
  expect(await refusalOf(text)).toBe("may build or publish the release: it cannot be read as a workflow");
});

test.each([
  ["an action from a repository named for releases", open("uses: acme/release-tooling/run-tests@v1")],
  ["an action named for releases, and no means", reading("uses: acme/lint-release@v1")],
  ["a title that speaks of publishing", reading("{ name: Check before npm publish, run: npm test }")],
  ["a message that speaks of publishing", reading('run: echo "ready for npm publish"')],
  ["a coverage token", reading("run: a ${{ secrets.codecov_token }}")],
  ["a token that only reads", reading("run: a ${{ secrets.GITHUB_TOKEN }}")],
  ["a job's own limit", `${open("run: a ${{ github.token }}")}    permissions: read-all\n`],
  ["a step named secrets", reading("run: cat secrets.txt ${{ steps.secrets.outputs.a }} ${{ 'secrets' }}")],
  ["a secret in a comment", reading("run: a # ${{ secrets.KEY }}")],
  ["an input named permissions", reading("{ uses: a/b@v1, with: { permissions: write } }")],
  ["a cache from a registry", reading("run: docker buildx build --cache-from type=registry,ref=a .")],
  ["a release that only waits for it", { [A]: open(UPLOAD), [B]: after("Pack", "run: npm publish") }],
  ["a release with its own artifacts", { [A]: open(UPLOAD), [B]: reading(UPLOAD, DOWNLOAD, "run: npm publish") }],
  ["a report that is only read", { [A]: open(UPLOAD), [B]: after("Pack", DOWNLOAD, "run: cat report") }],
  [
    "a release script among its path filters",
    { [A]: workflow("on: { push: { paths: [ci/go.sh] } }", "run: a"), "ci/go.sh": "cargo publish" },
  ],
])("a workflow keeps its role with %s", async (_what, files) => {
  expect(await refusalOf(files)).toBe("dismissed");
});

test("the policy says which secrets are coverage tokens", async () => {
  const options = { policy: { coverageTokens: ["OUR_COVERAGE"] } };
  expect(await refusalOf(reading("run: a ${{ secrets.OUR_COVERAGE }}"), A, options)).toBe("dismissed");
  expect(await refusalOf(reading("run: a ${{ secrets.CODECOV_TOKEN }}"), A, options)).toContain(HOLDS);
});

test.each([
  [".gitlab-ci.yml", "a:\n  script: send $DEPLOY_TOKEN\n", `${HOLDS}line 2 takes a secret`],
  [".circleci/config.yml", "jobs:\n  - a:\n      context: shared\n", `${HOLDS}line 3 takes a secret`],
  [".gitlab-ci.yml", "a:\n  script: codecov -t $CODECOV_TOKEN\n", "dismissed"],
])("another service's pipeline %s is judged by its secrets (%#)", async (path, text, said) => {
  expect(await refusalOf({ [path]: text }, path)).toBe(said);
});
