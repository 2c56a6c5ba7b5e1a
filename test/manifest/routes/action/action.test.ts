import { expect, test } from "vitest";
import { manifestOf, npmPackage, pathsThatAre } from "../../../support/manifest.js";

const base = {
  "package.json": npmPackage(),
  "scripts/a.sh": 'cat "$(dirname "$0")/../docs/a.md"',
  "scripts/a.js": 'require("fs").readFileSync(__dirname + "/../docs/a.md")',
  "docs/a.md": "",
  "tests/t.txt": "",
};
const composite = (line) => `runs:\n  using: composite\n  steps:\n  - run: ${line}`;

test.each([
  { "action.yml": "runs:\n  using: node20\n  main: index.js\n  post: scripts/a.js" },
  { "action.yaml": composite(`\${{ github.action_path }}/scripts/a.sh \${{ inputs.path }}`) },
  { "setup/action.yml": composite("node $GITHUB_ACTION_PATH/../scripts/a.js") },
  { "action.yml": "runs:\n  using: docker\n  image: Dockerfile", Dockerfile: "FROM a\nCOPY docs /docs" },
  { ".pre-commit-hooks.yaml": "- entry: scripts/a.sh --fix\n  language: script" },
])("%j holds what it runs and reads", (settings) => {
  const outside = pathsThatAre("outside", { ...base, ...settings }, { routes: ["action"] });
  expect(outside).toContain("tests/t.txt");
  expect(outside).not.toContain("docs/a.md");
});

test.each([
  { "action.yml": "runs: [" },
  { "action.yml": "runs:\n  image: Dockerfile.action" },
  { ".pre-commit-hooks.yaml": "- entry: a\n  language: ruby" },
])("%j may hold any file", (settings) => {
  expect(pathsThatAre("outside", { ...base, ...settings })).toEqual([]);
});

test("an action of the project's own workflows is no install", () => {
  const files = { ...base, ".github/actions/a/action.yml": composite("scripts/a.sh") };
  expect(manifestOf(files).installs.map(({ id }) => id)).toEqual(["npm:."]);
});

test("an image is built in the folder of its Dockerfile", () => {
  const files = { ...base, "a/action.yml": "runs:\n  image: ../docs/Dockerfile", "docs/Dockerfile": "FROM a" };
  expect(pathsThatAre("outside", files)).toEqual(["scripts/a.js", "scripts/a.sh", "tests/t.txt"]);
});

test("a script finds the action's folder in its environment", () => {
  const script = 'import os\nopen(os.path.join(os.environ["GITHUB_ACTION_PATH"], "docs", input() + ".md"))';
  const files = { ...base, "action.yml": composite("python $GITHUB_ACTION_PATH/run.py"), "run.py": script };
  expect(pathsThatAre("outside", files)).toEqual(["scripts/a.js", "scripts/a.sh", "tests/t.txt"]);
});

test("a workflow that the README offers counts, with the actions that it uses", () => {
  const files = {
    ...base,
    "README.md": "uses: acme/sample/.github/workflows/scan.yml@v1",
    ".github/workflows/scan.yml": "jobs:\n  a:\n    steps:\n    - uses: acme/sample/.github/actions/a@v1",
    ".github/workflows/ci.yml": "jobs: {}",
    ".github/actions/a/action.yml": composite("$GITHUB_ACTION_PATH/../../../scripts/a.sh"),
  };
  expect(pathsThatAre("outside", files)).toEqual([".github/workflows/ci.yml", "scripts/a.js", "tests/t.txt"]);
});
