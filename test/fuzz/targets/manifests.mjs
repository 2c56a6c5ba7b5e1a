import assert from "node:assert/strict";
import { extname } from "node:path";
import { treeOf } from "../../oracle/grammar.mjs";
import { planOf } from "../../oracle/plan.mjs";
import { expand, mutateFile, mutateText, PATHS } from "../mutate.mjs";
import * as grammars from "../seeds/grammars.mjs";
import {
  building,
  CRATE,
  fixtures,
  GO_MODULE,
  MCPB,
  npm,
  PROJECTS,
  pyproject,
  SURROUNDINGS,
} from "../seeds/projects.mjs";

const ROUTES = [
  "npm",
  "python",
  "cargo",
  "go",
  "docker",
  "mcpb",
  "plugin",
  "skill",
  "launch",
  "mixed",
  "symlink",
  "twin",
];
const lines = (text) => JSON.stringify(text.trim().split("\n"));

/** For each language: its grammar, and the trees in which a text of it is read. */
const HOSTS = {
  javascript: [
    grammars.javascript,
    (text) => ({ ...building("node a.js"), "a.js": text }),
    (text) => ({ ...building("rollup -c a.js"), "a.js": text }),
  ],
  shell: [grammars.shell, (text) => ({ ...building("sh a.sh docs"), "a.sh": text }), building],
  makefile: [grammars.make, (Makefile) => ({ ...building("make"), Makefile })],
  python: [
    grammars.python,
    (text) => ({ "setup.py": text }),
    (text) => ({ ...building("python a.py docs"), "a.py": text }),
  ],
  rust: [
    grammars.rust,
    (text) => ({ "Cargo.toml": CRATE, "build.rs": text, "src/lib.rs": "" }),
    (text) => ({ "Cargo.toml": CRATE, "src/lib.rs": text }),
  ],
  go: [grammars.go, (text) => ({ "go.mod": GO_MODULE, "a.go": text })],
  c: [grammars.c, (text) => ({ "go.mod": GO_MODULE, "a.go": 'package a\nimport "C"\n', "a.c": text })],
  dockerfile: [grammars.docker, (Dockerfile) => ({ Dockerfile })],
  readme: [grammars.readme, (text) => ({ "package.json": npm(), "README.md": text, "a.sh": "" })],
  patterns: [
    grammars.ignore,
    (text) => ({ "package.json": npm({ files: undefined }), ".npmignore": text }),
    (text) => ({ "package.json": npm({ files: text.split("\n"), workspaces: text.split("\n") }) }),
    (text) => ({ Dockerfile: "FROM a\nCOPY . .\n", ".dockerignore": text }),
    (text) => ({ "manifest.json": MCPB, ".mcpbignore": text }),
    (text) => ({ "Cargo.toml": `${CRATE}exclude = ${lines(text)}`, "src/lib.rs": "" }),
    (text) => ({ "pyproject.toml": pyproject("hatchling.build", `[tool.hatch.build]\ninclude = ${lines(text)}`) }),
    (text) => ({
      "setup.cfg": "[metadata]\nname = a",
      "setup.py": "",
      "MANIFEST.in": text.replace(/^(?=.)/gm, "include "),
    }),
  ],
};

export async function manifestTargets(load) {
  const { installManifest } = await load("index.js");
  const run = async (files) => checkManifest(await installManifest({ files }), files);

  const cases = fixtures("manifest");
  const routes = ROUTES.map((route) => {
    const seeds = [
      ...cases.filter(({ file }) => file.startsWith(`${route}-`)).map(({ files }) => files),
      ...(PROJECTS[route] ?? []),
    ];
    return { name: `route ${route}`, share: PROJECTS[route] ? 70 : 30, make: (random) => mutateTree(random, seeds) };
  });
  const languages = Object.entries(HOSTS).map(([name, [grammar, ...hosts]]) => ({
    name: `language ${name}`,
    share: 150,
    make: (random) => ({ ...SURROUNDINGS, ...random.pick(hosts)(sentence(random, grammar)) }),
  }));
  const installs = { name: "oracle installs", share: 800, make: mutatedInstall };
  return [...routes, ...languages, installs].map((target) => ({ ...target, isChecker: true, run }));
}

export function checkManifest(manifest, files) {
  const paths = new Set(manifest.files.map(({ path }) => path));
  assert.equal(paths.size, manifest.files.length, "no file is listed twice");
  for (const path of Object.keys(files).filter((path) => /^\w+(\/\w+)*(\.\w+)?$/.test(path))) {
    assert.ok(paths.has(path), `${path} is listed`);
  }
  for (const { path, evidence } of manifest.files) {
    assert.ok(evidence.length > 0, `${path} has evidence`);
    assertNoCrash(evidence);
  }
}

/** The checker answers its own exceptions with doubt, which would otherwise pass for a result. */
export function assertNoCrash(evidence) {
  const crash = evidence.find(({ cause }) => cause === "crash");
  if (crash) throw new Error(`the checker crashed: ${crash.rule}`);
}

/** These trees are only read. Once mutated, they are not safe to run. */
function mutatedInstall(random) {
  const [{ files, marks }, other] = [0, 1].map(() => treeOf(planOf(random.below(2 ** 30))));
  const code = Object.keys(files).filter((path) => files[path] !== "" && !(files[path].trim() in marks));
  for (const path of random.some(2, () => random.pick(code))) {
    const kin = Object.keys(other.files).filter((each) => extname(each) === extname(path));
    files[path] = mutateFile(random, path, files[path], [files[path], ...kin.map((each) => other.files[each])]);
  }
  return files;
}

export function sentence(random, grammar) {
  const text = expand(random, grammar, "start");
  return random.chance(0.3) ? mutateText(random, text, [text]) : text;
}

function mutateTree(random, seeds) {
  const files = { ...SURROUNDINGS, ...random.pick(seeds) };
  const written = Object.keys(files).filter((path) => files[path].length > 0 && !files[path].includes("MARKER"));
  for (const path of random.some(2, () => random.pick(written) ?? "docs/a.md")) {
    const namesakes = seeds.map((seed) => seed[path]).filter((text) => typeof text === "string");
    files[path] = mutateFile(random, path, files[path], [files[path], ...namesakes]);
  }
  if (random.chance(0.1)) files[random.pick(Object.keys(files))] = { symlink: random.pick(PATHS) };
  if (random.chance(0.1)) files[`${random.pick(PATHS)}/${random.pick(written)}`] = files[random.pick(written)] ?? "";
  return files;
}
