import assert from "node:assert/strict";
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
  python: [grammars.python, (text) => ({ "setup.py": text })],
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

/** A file and a command that reads it. Most texts go this way, which costs a fraction of modelling a package. */
const COMMANDS = {
  javascript: ["a.js", "node a.js", "rollup -c a.js"],
  shell: ["a.sh", "sh a.sh docs"],
  makefile: ["Makefile", "make"],
  python: ["a.py", "python a.py docs"],
};

export async function manifestTargets(load) {
  const { openInline } = await load("artifact/inline.js");
  const { buildManifest } = await load("manifest/build-manifest.js");
  const { Books } = await load("manifest/ledger.js");
  const { followCommand } = await load("manifest/references/shell/index.js");
  const { folders } = (await load("policy/load-policy.js")).loadPolicy();
  const run = (files) => {
    const tree = openInline({ files });
    const manifest = rethrowingSlips(() => buildManifest(tree, { folders }));
    assert.deepEqual(
      manifest.files.map(({ path }) => path),
      tree.paths,
      "one entry for each file",
    );
    assert.ok(
      manifest.files.every(({ evidence }) => evidence.length > 0),
      "evidence for each file",
    );
  };

  const follow = ({ files, command }) => {
    const books = new Books(openInline({ files }), folders);
    rethrowingSlips(() =>
      books.record({ route: "npm" }, ".", (ledger) => followCommand(command, { rule: "a" }, ledger, ".")),
    );
  };

  const cases = fixtures("manifest");
  const routes = ROUTES.map((route) => {
    const seeds = [
      ...cases.filter(({ file }) => file.startsWith(`${route}-`)).map(({ files }) => files),
      ...(PROJECTS[route] ?? []),
    ];
    return { name: `route ${route}`, share: PROJECTS[route] ? 2 : 1, make: (random) => mutateTree(random, seeds), run };
  });
  const languages = Object.entries(HOSTS).map(([name, [grammar, ...hosts]]) => ({
    name: `language ${name}`,
    share: name === "readme" || name === "patterns" ? 4 : 8,
    make(random) {
      const text = sentence(random, grammar);
      const [path, ...commands] = (random.chance(0.85) && COMMANDS[name]) || [];
      const files = { ...SURROUNDINGS, ...(path ? { [path]: text } : random.pick(hosts)(text)) };
      return { files, command: random.pick(commands) };
    },
    run: (input) => (input.command ? follow(input) : run(input.files)),
  }));
  return [...routes, ...languages];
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

const SLIPS = new Set([TypeError, RangeError, ReferenceError, SyntaxError, URIError]);
const isInstance = Function.prototype[Symbol.hasInstance];

/**
 * The checker turns any exception into `unknown`, which would hide a slip of ours. It asks `instanceof Error` of each
 * to word the evidence, so that is where they are seen, with their stacks.
 */
function rethrowingSlips(work) {
  let slip;
  function watch(value) {
    if (this === Error && SLIPS.has(value?.constructor)) slip ??= value;
    return isInstance.call(this, value);
  }
  Object.defineProperty(Error, Symbol.hasInstance, { value: watch, configurable: true });
  try {
    const result = work();
    if (slip) throw slip;
    return result;
  } finally {
    delete Error[Symbol.hasInstance];
  }
}
