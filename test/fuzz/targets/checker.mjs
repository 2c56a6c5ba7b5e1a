import { mutateFile, mutateText, PATHS } from "../mutate.mjs";
import { readme, shell } from "../seeds/grammars.mjs";
import { npm, SURROUNDINGS } from "../seeds/projects.mjs";
import { sentence } from "./manifests.mjs";
import { SECRET_LINES } from "./reports.mjs";

const ACTING = {
  "package.json": npm({ scripts: { release: "sh scripts/a.sh", prerelease: "npm run release" } }),
  ".github/workflows/a.yml":
    "jobs:\n  a:\n    steps:\n      - uses: ./docs\n      - run: npm run release && npm publish\n",
  ".vscode/tasks.json": JSON.stringify({ tasks: [{ command: "scripts/a.sh", runOptions: { runOn: "folderOpen" } }] }),
  ".envrc": "source $ROOT/scripts/a.sh\n",
};

const POLICY = JSON.stringify({
  extends: "default",
  name: "house",
  folders: { docs: ["guide"] },
  roles: { test_or_fixture: ["**/*.{spec,test}.*", "qa/**"] },
  installers: ["**/install*.sh"],
  placeholders: ["x{3,}", "<[a-z ]+>"],
  weights: { high: 10 },
});

function actingTree(random) {
  const path = random.pick(Object.keys(ACTING));
  return {
    ...SURROUNDINGS,
    "package.json": ACTING["package.json"],
    [path]: mutateFile(random, path, ACTING[path], [ACTING[path]]),
    "scripts/a.sh": sentence(random, shell),
    "README.md": sentence(random, readme),
  };
}

export async function checkerTargets(load) {
  const { openInline } = await load("artifact/inline.js");
  const { loadPolicy } = await load("policy/load-policy.js");
  const { parseSettingsFile } = await load("policy/parse-settings-file.js");
  const { pathRulesOf } = await load("checker/roles.js");
  const { valuesOn } = await load("checker/line-values.js");
  const { Checker } = await load("checker/checker.js");
  const { Answers } = await load("manifest/answers.js");
  const policy = loadPolicy();

  const prove = (files) => {
    const tree = openInline({ files });
    const readme = tree.indexOf("README.md");
    const survey = {
      installs: [{ install: { route: "npm" }, own: [], spans: readme >= 0 ? [readme, readme + 1, 0] : [] }],
      packages: [],
      steps: [{ rule: "is the README" }],
      answers: [{ status: "installed", route: "readme", step: 0 }],
    };
    const checker = new Checker(tree, new Answers(survey, tree.paths), policy);
    for (const path of ["scripts/a.sh", "loop"]) {
      const finding = { secretRule: true, line: 1, locations: [{ path, line: 1 }] };
      checker.prove(finding, { files: [path], unresolved: [], inArchive: false });
    }
  };
  const usePolicy = (text) => {
    const written = parseSettingsFile(Buffer.from(text), "policy.json", "invalid_policy");
    // A string would be taken for a path.
    const rules = pathRulesOf(loadPolicy(typeof written === "string" ? [written] : written));
    for (const path of PATHS) rules.rolesOf(path);
  };
  return [
    { name: "checker scans", share: 5, make: actingTree, run: prove },
    {
      name: "checker values",
      share: 110,
      make: (random) => mutateText(random, random.pick(SECRET_LINES), SECRET_LINES),
      run: valuesOn,
    },
    { name: "policy", share: 1, make: (random) => mutateFile(random, "policy.json", POLICY, [POLICY]), run: usePolicy },
  ];
}
