// Turns a plan into a tree: its files, the command that installs it, and the folder whose files ship.
import { posix } from "node:path";
import { Draft, relative } from "./draft.mjs";
import { python, suite } from "./languages/python.mjs";
import { shell } from "./languages/shell.mjs";
import { newFolders } from "./paths.mjs";
import { choicesOf } from "./plan.mjs";
import { commandFor, inlineCode } from "./runners.mjs";
import { writeSteps } from "./steps.mjs";

const DECOYS = ["docs/guide.md", "docs/api/index.md", "test/unit.test.js", "tests/test_app.py", "examples/demo.sh"];
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
/** Most installs begin by starting a script. */
const started = (at, steps) =>
  at.random.chance(0.6) ? [{ kind: "spawn", seed: 1 + at.random.below(2 ** 30), steps }] : steps;

const ENTRIES = {
  npm(at, steps) {
    const { draft, random } = at;
    const scripts = { build: "mkdir -p dist && cp src/index.js dist/index.js" };
    draft.packages["."] = scripts;
    draft.data(["src"], "index.js");
    const hook = random.pick(["prepare", "prepack", "postinstall", "prepublishOnly", "postbuild"]);
    scripts[hook] = inlineCode({ ...at, shipped: "dist" }, shell, started(at, steps));
    const command = ["sh", "-c", hook === "postbuild" ? "npm run build" : `npm run build && npm run ${hook}`];
    return { command, shipped: "dist" };
  },

  "setup.py"(at, steps) {
    const inside = { ...at, shipped: "app", language: python, script: { head: [], folder: "." } };
    const statements = writeSteps(inside, steps);
    const setup = (more) => `setup(name="app", version="1.0", packages=["app"], package_data={"app": ["**"]}${more})`;
    const run = suite("def run(self)", [...statements, "super().run()"].join("\n"));
    const lines = at.random.pick([
      [...statements, setup("")],
      [
        "from setuptools.command.build_py import build_py",
        suite("class Build(build_py)", run),
        setup(', cmdclass={"build_py": Build}'),
      ],
    ]);
    at.draft.files["setup.py"] = python.program(inside, ["from setuptools import setup", ...lines]);
    at.draft.files["app/__init__.py"] = "";
    return { command: ["python3", "setup.py", "-q", "build_py"], shipped: "app" };
  },

  launch(at, steps) {
    // A server's command makes no target, and a tree with no target has no proofs.
    at.draft.packages["."] = {};
    at.draft.files["dist/index.js"] = "";
    const handed = at.random.chance(0.3) ? { variable: "DATA", folders: newFolders(at, 1) } : undefined;
    const made = commandFor({ ...at, shipped: "state", launched: true, literalOnly: true }, steps, handed);
    const env = { ...made.env, ...(handed && { DATA: relative(made.cwds, handed.folders[0]) }) };
    const [command, ...args] = made.words();
    at.draft.files[".mcp.json"] = json({ mcpServers: { app: { command, args, env } } });
    return { command: [command, ...args], env, shipped: "state" };
  },
};

export function treeOf(plan) {
  const draft = new Draft();
  const at = { draft, random: choicesOf(plan), cwds: ["."], givens: [], writeSteps };
  const install = ENTRIES[plan.kind](at, plan.steps);
  for (const path of DECOYS) draft.data(["."], path, "decoy");
  for (const [folder, scripts] of Object.entries(draft.packages)) {
    const fields = folder === "." ? { name: "app", files: ["dist"] } : { name: posix.basename(folder), files: [] };
    draft.files[posix.join(folder, "package.json")] = json({ ...fields, version: "1.0.0", scripts });
  }
  return { ...install, entry: plan.kind, files: draft.files, marks: draft.marks };
}
