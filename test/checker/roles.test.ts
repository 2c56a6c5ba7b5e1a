import { expect, test } from "vitest";
import { triageOne, verdictOf } from "../support/triage.js";

const CI = "ci_or_editor_config";
const TOOLING = "maintainer_tooling";
const workflow = (step) => `on: push\njobs:\n  a:\n    steps:\n      - ${step}\n`;
const WORKFLOW = ".github/workflows/a.yml";

test.each([
  ["CHANGELOG.md", "documentation_or_example"],
  ["Examples/demo.py", "documentation_or_example"],
  ["src/a_test.go", "test_or_fixture"],
  ["src/__tests__/a.js", "test_or_fixture"],
  ["docs/test/a.js", "test_or_fixture"],
  ["evals/files/run.py", "test_or_fixture"],
  ["eval/run.py", "test_or_fixture"],
  ["benchmarking/load.py", "test_or_fixture"],
  ["src/__test-fixtures__/input.txt", "test_or_fixture"],
  ["runtime-tests/deno/a.ts", "test_or_fixture"],
  ["src/Sample.UnitTests/A.cs", "test_or_fixture"],
  ["internal/testhelpers/a.go", "test_or_fixture"],
  ["sdk-samples/a.js", "documentation_or_example"],
  ["pkg/CLAUDE.md", "agent_instruction_file"],
  [".cursor/rules/style.mdc", "agent_instruction_file"],
  [".github/copilot-instructions.md", "agent_instruction_file"],
  ["src/client.examples.ts", "documentation_or_example"],
  ["vitest.setup.js", "test_or_fixture"],
  [".gitleaks.toml", CI],
  [".eslintrc.json", CI],
  [".vscode/tasks.json", CI],
  [".claude/settings.json", CI],
  ["Makefile", CI],
  ["tools/bump.py", TOOLING],
  ...["documentation_or_example", CI, TOOLING].map((reason) => [".changeset/a.md", reason]),
  ...["documentation_or_example", CI].map((reason) => [".cursor/rules/style.mdc", reason]),
  ...["test_or_fixture", CI].map((reason) => ["vitest.config.ts", reason]),
  ["mkdocs.yml", "documentation_or_example"],
])("%s fits %s", async (path, reason) => {
  expect(verdictOf(await triageOne({ [path]: "{}\n" }, { path }, reason))).toBe("dismissed");
});

test.each([
  ["src/latest.js", "test_or_fixture"],
  ["src/contest/a.js", "test_or_fixture"],
  ["src/latest-news/a.js", "test_or_fixture"],
  ["src/testimonials/a.js", "test_or_fixture"],
  ["src/eval/a.js", "test_or_fixture"],
  ["src/test-runner.py", "test_or_fixture"],
  ["src/sampler/a.js", "documentation_or_example"],
  ["src/docs.js", "documentation_or_example"],
  ["docs/AGENTS.js", "agent_instruction_file"],
  ["scripts/install.ps1", TOOLING],
  ["scripts/setup.py", TOOLING],
])("%s does not fit %s", async (path, reason) => {
  expect(verdictOf(await triageOne({ [path]: "\n" }, { path }, reason))).toBe("refused:reason_mismatch");
});

const scripts = (more) => JSON.stringify({ name: "a", files: ["lib"], scripts: more });

test.each([
  ["publishes with flags", { [WORKFLOW]: workflow("run: pnpm -r --filter a publish") }, WORKFLOW, CI],
  ["publishes by an action", { [WORKFLOW]: workflow("uses: pypa/gh-action-pypi-publish@v1") }, WORKFLOW, CI],
  ["pushes an image", { [WORKFLOW]: workflow("run: docker buildx build --push .") }, WORKFLOW, CI],
  [
    "publishes by a package script",
    { [WORKFLOW]: workflow("run: npm run ship"), "package.json": scripts({ ship: "npm publish" }) },
    WORKFLOW,
    CI,
  ],
  [
    "calls a script that publishes",
    { [WORKFLOW]: workflow("run: ./scripts/go.sh"), "scripts/go.sh": "cargo publish\n" },
    WORKFLOW,
    CI,
  ],
  [
    "is run while publishing",
    { [WORKFLOW]: workflow("run: node scripts/stamp.js && npm publish"), "scripts/stamp.js": "" },
    "scripts/stamp.js",
    TOOLING,
  ],
  [
    "publishes from an argument list",
    { "scripts/go.py": 'run(["twine", "upload", "dist/*"])\n' },
    "scripts/go.py",
    TOOLING,
  ],
  ["pushes an image by an action", { [WORKFLOW]: workflow("with:\n          push: true") }, WORKFLOW, CI],
  [
    "calls a shared release workflow",
    { [WORKFLOW]: workflow("uses: a/b/.github/workflows/release.yml@v1") },
    WORKFLOW,
    CI,
  ],
  ["holds a registry's token", { [WORKFLOW]: workflow("env: { T: '${{ secrets.NPM_TOKEN }}' }") }, WORKFLOW, CI],
  ["may or may not be a dry run", { [WORKFLOW]: workflow("run: npm publish --dry-run=$DRY") }, WORKFLOW, CI],
  ["deploys from Travis", { ".travis.yml": "deploy:\n  provider: npm\n" }, ".travis.yml", CI],
  ["releases from Azure Pipelines", { "ci/a.yml": "steps:\n  - task: GitHubRelease@1\n" }, "ci/a.yml", CI],
  ["is named for publishing", { "ci/npm-publish.yml": "extends: shared\n" }, "ci/npm-publish.yml", CI],
  ["publishes from tox", { "tox.ini": "commands = twine upload dist/*\n" }, "tox.ini", CI],
  [
    "publishes by a recipe's prerequisite",
    { [WORKFLOW]: workflow("run: make ship"), Makefile: "ship: send\n\techo done\n\nsend:\n\tcargo publish\n" },
    WORKFLOW,
    CI,
  ],
  [
    "builds the published image",
    { [WORKFLOW]: workflow("run: docker build -f ci/Dockerfile.prod --push ."), "ci/Dockerfile.prod": "FROM a\n" },
    "ci/Dockerfile.prod",
    CI,
  ],
  [
    "the README runs from its folder",
    { "README.md": "    cd scripts && python sync.py\n", "scripts/sync.py": "" },
    "scripts/sync.py",
    TOOLING,
  ],
  [
    "is run by the README's recipe",
    { "README.md": "    just sync\n", justfile: "sync to='a':\n  python scripts/sync.py\n", "scripts/sync.py": "" },
    "scripts/sync.py",
    TOOLING,
  ],
  [
    "pushes on a continued line",
    {
      [WORKFLOW]: workflow(
        "run: |\n          docker buildx build \\\n            --platform a \\\n            --push .",
      ),
    },
    WORKFLOW,
    CI,
  ],
  ["publishes after many flags", { "ci/a.sh": "pnpm --filter a --filter b \\\n --filter c -r publish" }, "ci/a.sh", CI],
  [
    "a task runs under a font's name",
    { ".vscode/tasks.json": '{"command":"node test/a.woff2","runOn":"folderOpen"}', "test/a.woff2": "go()" },
    "test/a.woff2",
    "test_or_fixture",
  ],
  [
    "a task runs as a package script",
    {
      ".vscode/tasks.json": '{"type":"npm","script":"boot","runOn":"folderOpen"}',
      "package.json": scripts({ boot: "node scripts/a.js" }),
      "scripts/a.js": "",
    },
    "scripts/a.js",
    TOOLING,
  ],
  [
    "a hook imports",
    { ".cursor/hooks.json": '["python scripts/a.py"]', "scripts/a.py": "import util\n", "scripts/util.py": "" },
    "scripts/util.py",
    TOOLING,
  ],
  [
    "holds hooks in a linked folder",
    { ".claude": { symlink: "tools/agent" }, "tools/agent/settings.json": '{"hooks":{}}' },
    "tools/agent/settings.json",
    TOOLING,
  ],
  ["configures a release tool", { "ci/.goreleaser.yaml": "builds: []\n" }, "ci/.goreleaser.yaml", CI],
  ["hides folderOpen in an escape", { ".vscode/tasks.json": '{"runOn":"folder\\u004fpen"}' }, ".vscode/tasks.json", CI],
  ["holds agent hooks", { ".claude/settings.json": '{"hooks": {}}' }, ".claude/settings.json", CI],
  ["is a dev container's", { ".devcontainer/test/a.sh": "" }, ".devcontainer/test/a.sh", "test_or_fixture"],
  [
    "is run by a hook",
    { ".claude/settings.json": '{"hooks":[{"command":"$CLAUDE_PROJECT_DIR/test/a.test.js"}]}' },
    "test/a.test.js",
    "test_or_fixture",
  ],
  [
    "is what the README runs",
    { "README.md": "Run `python scripts/sync.py`.\n", "scripts/sync.py": "" },
    "scripts/sync.py",
    TOOLING,
  ],
  [
    "is run by the README's npm script",
    {
      "README.md": "    npm run sync\n",
      "package.json": scripts({ sync: "node scripts/sync.js" }),
      "scripts/sync.js": "",
    },
    "scripts/sync.js",
    TOOLING,
  ],
  ["is the README's Makefile", { "README.md": "    sudo make install\n", Makefile: "install:\n" }, "Makefile", CI],
])("a file that %s is not dismissed", async (_what, files, path, reason) => {
  const { outcome, checker } = await triageOne(files, { path }, reason);
  // Doubt about the install may come first, but the file's role must bar it by itself.
  const bars = checker.objections.filter(({ code }) => code !== "install_unknown");
  expect(["refused:reason_mismatch", "stands:installed"]).toContain(`${outcome}:${bars[0]?.code}`);
});

test.each([
  [
    "mentions publishing in a comment",
    { [WORKFLOW]: `# npm publish is elsewhere\n${workflow("run: npm test")}` },
    WORKFLOW,
    CI,
  ],
  ["only rehearses publishing", { [WORKFLOW]: workflow("run: cargo publish -p a --dry-run") }, WORKFLOW, CI],
  ["builds an image and keeps it", { [WORKFLOW]: workflow("uses: docker/build-push-action@v6") }, WORKFLOW, CI],
  [
    "runs another recipe than the one that publishes",
    { [WORKFLOW]: workflow("run: make test"), Makefile: "test:\n\tcargo test\nship: test\n\tcargo publish\n" },
    WORKFLOW,
    CI,
  ],
  ["publishes test results", { [WORKFLOW]: workflow("uses: a/publish-unit-test-result@v2") }, WORKFLOW, CI],
  ["explains publishing", { "docs/release.md": "Run npm publish.\n" }, "docs/release.md", "documentation_or_example"],
  [
    "is a test that a release runs",
    { [WORKFLOW]: workflow("run: node test/a.test.js && npm publish") },
    "test/a.test.js",
    "test_or_fixture",
  ],
  [
    "the README only links to",
    { "README.md": "See [it](scripts/sync.py).\n", "scripts/sync.py": "" },
    "scripts/sync.py",
    TOOLING,
  ],
])("a file that %s keeps its role", async (_what, files, path, reason) => {
  expect(verdictOf(await triageOne(files, { path }, reason))).toBe("dismissed");
});

const bytes = (...parts) => ({ base64: Buffer.concat(parts.map((part) => Buffer.from(part))).toString("base64") });

test.each([
  ["a payload after a long script", bytes("echo hi\n".repeat(5000), [0, 1, 2]), "refused:opaque_file"],
  ["a PDF with no NUL", "%PDF-1.4\n", "refused:opaque_file"],
  ["a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\n", "refused:opaque_file"],
  ["high bytes that are no text", bytes([0x80, 0x91, 0xa2, 0xf3, 0x41]), "refused:opaque_file"],
  [
    "random bytes after a byte-order mark",
    bytes([0xff, 0xfe, 0x41, 0xd8, 0x93, 0x7c, 0x15, 0xa2]),
    "refused:opaque_file",
  ],
  ["UTF-32 text", bytes([0xff, 0xfe, 0, 0, 0x41, 0, 0, 0]), "refused:opaque_file"],
  ["big-endian UTF-16 text", bytes(Buffer.from("\ufeffこんにちは", "utf16le").swap16()), "dismissed"],
  ["UTF-16 text", bytes(Buffer.from("\ufeffhello", "utf16le")), "dismissed"],
  ["Latin-1 text", bytes(Buffer.from("a café menu", "latin1")), "dismissed"],
  ["Japanese text", "こんにちは", "dismissed"],
  ["an empty file", "", "dismissed"],
])("a fixture is judged by its content: %s", async (_what, content, verdict) => {
  expect(verdictOf(await triageOne({ "test/data.txt": content }, { path: "test/data.txt" }, "test_or_fixture"))).toBe(
    verdict,
  );
});
