import fc from "fast-check";
import { expect, test } from "vitest";
import { manifestSchema } from "../../src/domain/manifest.js";
import { manifestOf, npmPackage, skill, statusOf } from "../support/manifest.js";

const runs = { seed: Number(process.env.TWOKEY_SEED ?? 1), numRuns: Number(process.env.TWOKEY_FUZZ_RUNS ?? 150) };

const PIECES =
  `FROM COPY RUN ARG ENV WORKDIR AS --from= --mount= --parents <<A A cd cp npm ci sh ./ ../ / . * ** ? [ ] { } ( ) \\ \` ' "
  $ \${ : , = ! # && | docs a.md t.sh link __proto__ constructor "mcpServers": "command": "args": "plugins": "source":
  "server": "manifest_version": --- name: description: startCommand: commandFunction: &a *a é \0
  https://raw.githubusercontent.com/a/b/main/`.split(/\s+/);
const text = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.constantFrom(" ", "\n", "\r\n")), { maxLength: 60, size: "max" })
  .map((pieces) => pieces.join(""));
const STARTS = {
  Dockerfile: "FROM node AS a\nCOPY . .\n",
  ".dockerignore": "",
  ".mcpbignore": "",
  "README.md": "",
  ".mcp.json": '{"command":"sh","args":[',
  "smithery.yaml": "startCommand:\n commandFunction: ",
  "k/SKILL.md": "---\n",
  ".claude-plugin/marketplace.json": '{"plugins":[',
};

test("any manifests give one status for each file, and an installed file stays installed", () => {
  const fuzzed = Object.entries(STARTS).map(([path, start]) => [path, text.map((rest) => start + rest)]);
  const tree = fc.record(
    { ...Object.fromEntries(fuzzed), link: text.map((symlink) => ({ symlink })) },
    { requiredKeys: [] },
  );
  const fixed = {
    "s/SKILL.md": skill(),
    "docs/a.md": "",
    "t.sh": "",
    "manifest.json": '{"manifest_version":"1","server":{}}',
  };
  const property = fc.property(tree, (more) => {
    const files = { ...more, ...fixed };
    const manifest = manifestSchema.parse(manifestOf(files));
    expect(manifest.files.map(({ path }) => path)).toEqual(Object.keys(files).sort());
    expect(manifest.files.find(({ path }) => path === "s/SKILL.md")?.status).toBe("installed");
    // A slip in our own code would be caught and reported as doubt.
    expect(JSON.stringify(manifest)).not.toMatch(/Cannot read prop|is not a function|is not iterable/);
  });
  fc.assert(property, runs);
});

test.each([
  ["Dockerfile", `FROM a AS s\nCOPY . /\n${"COPY --from=s / /x\n".repeat(60)}`],
  ["Dockerfile", `FROM a\nENV A=xx\n${"ENV A=$A$A\n".repeat(100)}COPY $A /`],
  ["Dockerfile", `FROM a\nCOPY . /\nRUN ${"(".repeat(50_000)}`],
  ["Dockerfile", `FROM a\nCOPY . /\nRUN ${'"\\'.repeat(100_000)}`],
  ["Dockerfile", `FROM a\nCOPY . /\nRUN --${"'\"a".repeat(80_000)}`],
  [".mcp.json", "[".repeat(200_000)],
  ["README.md", '"mcpServers": {'.repeat(50_000)],
  ["README.md", "*".repeat(500_000)],
  ["README.md", "https://raw.githubusercontent.com/".repeat(30_000)],
  ["README.md", "cd a && ./b.sh [x](".repeat(50_000)],
  ["smithery.yaml", `a: &a [x,x]\n${Array.from({ length: 40 }, () => "a: &a [*a,*a]").join("\n")}`],
  ["k/SKILL.md", `---\nname: ${"[".repeat(30_000)}\n---\n`],
])("an outsized %s (%#) is survived", (path, content) => {
  expect(statusOf({ "package.json": npmPackage(), [path]: content })["package.json"]).toBe("installed");
});

test("links that lead into each other in many spellings are survived", () => {
  const links = ["aa", "aA", "Aa", "AA"].map((name) => [`s/${name}`, { symlink: `${name.toLowerCase()}/AA/aA/x` }]);
  expect(statusOf({ "s/SKILL.md": skill(), ...Object.fromEntries(links) })["s/aa"]).toBe("installed");
});

test("a file may be called __proto__", () => {
  const files = JSON.parse(`{"__proto__/SKILL.md": ${JSON.stringify(skill("__proto__"))}, "constructor": ""}`);
  expect(manifestOf(files).files.map(({ status }) => status)).toEqual(["installed", "outside"]);
});
