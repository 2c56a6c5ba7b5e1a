import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { openArtifact } from "../../../src/artifact/open.js";
import { jsonForm, parseDockerfile } from "../../../src/manifest/routes/docker/instructions.js";
import { installManifest } from "../../../src/triage/install-manifest.js";
import { scratchFolder, writeTree } from "../../support/trees.js";

const tools = process.env.TWOKEY_TOOLS ?? join(homedir(), ".cache/twokey-tools");
const sampling = { seed: Number(process.env.TWOKEY_SEED ?? 1), numRuns: Number(process.env.TWOKEY_TREES ?? 60) };

const FOLDERS = ["docs", "Docs", "tests", "src", "a b", ".hidden", "x.log", "node_modules", "é"];
const FILES = ["a.js", "b.md", "B.MD", "c.d.ts", "d.log", ".env", "tsconfig.json", "#e", "f+(1).txt", "^g", "mydocs"];
const WILDCARDS = [
  "*",
  "**",
  "*.md",
  "**.md",
  "**docs",
  "?.js",
  "[a-c].*",
  "[!a]*",
  "[^a]*",
  "do*",
  "do**",
  "\\#e",
  "{a,b}.js",
];

const path = fc
  .tuple(fc.array(fc.constantFrom(...FOLDERS), { maxLength: 3 }), fc.constantFrom(...FILES))
  .map(([folders, file]) => [...folders, file].join("/"));
const rule = fc
  .tuple(
    fc.constantFrom("", "", "", "!", "!", " ", "! "),
    fc.constantFrom("", "", "", "/", "./", "**/"),
    fc.array(fc.constantFrom(...FOLDERS, ...FOLDERS, ...FILES, ...WILDCARDS), { minLength: 1, maxLength: 2 }),
    fc.constantFrom("", "", "", "/", "/**", "/*", " ", "\r"),
  )
  .map(([sign, start, segments, end]) => sign + start + segments.join("/") + end);
const cases = fc.sample(
  fc.record({
    paths: fc.array(path, { minLength: 15, maxLength: 30 }),
    rules: fc.array(rule, { minLength: 2, maxLength: 10 }).map((rules) => rules.join("\n")),
  }),
  sampling,
);

const filesOf = (paths) => Object.fromEntries(paths.map((name) => [name, "x"]));

/** Nothing that ships is outside, and all but a few of the other files are. */
async function compare(trees: { root: string; rules: string; shipped: readonly string[] }[]) {
  let unshipped = 0;
  let proved = 0;
  for (const { root, rules, shipped } of trees) {
    const { files } = await installManifest(root);
    const outside = files.filter(({ status }) => status === "outside").map((file) => file.path);
    expect(
      outside.filter((name) => shipped.includes(name)),
      JSON.stringify(rules),
    ).toEqual([]);
    unshipped += files.length - shipped.length;
    proved += outside.length;
  }
  expect(unshipped).toBeGreaterThan(trees.length);
  expect(proved / unshipped).toBeGreaterThan(0.9);
}

test("bundles agree with mcpb pack", async () => {
  const { packExtension } = await import(
    pathToFileURL(join(tools, "mcpb/node_modules/@anthropic-ai/mcpb/dist/index.js")).href
  );
  const manifest = JSON.stringify({
    manifest_version: "0.2",
    name: "sample",
    version: "1.0.0",
    description: "Sample",
    author: { name: "Sample" },
    server: { type: "node", entry_point: "main.js", mcp_config: { command: "node", args: ["main.js"] } },
  });
  // The packer prints a line for each bundle, even when told to be silent.
  vi.spyOn(console, "log").mockReturnValue();
  const trees = [];
  for (const { paths, rules } of cases) {
    const ignored = `${rules}\n!/manifest.json`;
    const root = writeTree({ ...filesOf(paths), "main.js": "", "manifest.json": manifest, ".mcpbignore": ignored });
    const outputPath = join(scratchFolder(), "sample.mcpb");
    expect(await packExtension({ extensionPath: root, outputPath, silent: true })).toBe(true);
    trees.push({ root, rules, shipped: (await openArtifact(outputPath)).paths });
  }
  await compare(trees);
});

test("build contexts agree with Docker's matcher", async () => {
  const Dockerfile = "FROM scratch\nCOPY . /\n";
  const roots = cases.map(({ paths, rules }) => writeTree({ ...filesOf(paths), Dockerfile, ".dockerignore": rules }));
  const lists = JSON.parse(
    execFileSync(join(tools, "bin/docker-context"), roots, { encoding: "utf8", maxBuffer: 1e8 }),
  );
  await compare(
    cases.map(({ rules }, i) => ({ root: roots[i], rules, shipped: [...new Set([...lists[i], "Dockerfile"])] })),
  );
});

/** A Dockerfile that is refused makes the tree unknown, which is safe. */
function isReadable(text) {
  try {
    return parseDockerfile(text).instructions.length > 0;
  } catch {
    return false;
  }
}

test("Dockerfiles are split as BuildKit splits them", () => {
  const plain = `a a a a a a docs <<A <<-A <<"A" <<'B' <<<A 2<<A x<<A '<<A' $((1<<2)) --from=b -- ["a","b"] #c " ' \\" <<A;`;
  const word = fc.constantFrom(...plain.split(" "), "<< A", '"x <<A y"', '--m="a b"');
  const instruction = fc
    .tuple(
      fc.constantFrom("COPY", " copy", "\tRUN", "ADD", "ONBUILD COPY", "CMD"),
      fc.array(word, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("\n", "\n", "\n", "\r\n", " \\\n", "\\ \n", " \\\n# c\n\n", " `\n", "\\\\\n"),
    )
    .map(([keyword, words, end]) => `${keyword} ${words.join(" ")}${end}`);
  const lines = fc.array(fc.oneof(instruction, instruction, fc.constantFrom("A\n", "B\n", "\tA\n", "A \n", "# x\n")));
  const dockerfile = fc
    .tuple(fc.constantFrom("", "", "# escape=`\n", "\n# escape=`\n"), lines)
    .map(([directive, body]) => `${directive}FROM a\n${body.join("")}A\nB\n`);
  const texts = fc.sample(dockerfile, { ...sampling, numRuns: sampling.numRuns * 20 });
  const parsed = JSON.parse(
    execFileSync(join(tools, "bin/docker-parse"), { input: JSON.stringify(texts), encoding: "utf8", maxBuffer: 1e9 }),
  );

  const valid = texts.flatMap((text, i) => (parsed[i] && isReadable(text) ? [[text, parsed[i]]] : []));
  expect(valid.length).toBeGreaterThan(parsed.filter(Boolean).length * 0.9);
  for (const [text, theirs] of valid) {
    const ours = parseDockerfile(text).instructions.map(({ line, heredocs, text: rest }, i) => ({
      line,
      heredocs: heredocs.length,
      copies: theirs[i]?.copies && (jsonForm(rest) ?? rest.split(/\s+/).filter(Boolean)),
    }));
    expect(ours, JSON.stringify(text)).toEqual(theirs);
  }
});
