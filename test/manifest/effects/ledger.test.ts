import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { installManifest } from "../../../src/triage/install-manifest.js";
import { explain, manifestOf, npmPackage, pathsThatAre, skill, statusOf } from "../../support/manifest.js";
import { writeTree } from "../../support/trees.js";

const base = { "s/SKILL.md": skill(), "docs/a.md": "", "docs/b.md": "" };

describe("links", () => {
  test("a chain is followed, and so are the links in a linked folder", () => {
    const files = {
      ...base,
      "s/one": { symlink: "../hop" },
      hop: { symlink: "data" },
      "data/two": { symlink: "../docs/a.md" },
    };
    expect(pathsThatAre("outside", files)).toEqual(["docs/b.md"]);
    expect(statusOf(files)).toMatchObject({ hop: "installed", "docs/a.md": "installed" });
    expect(explain(files, "docs/a.md")?.[0]).toMatch(/^s\/SKILL\.md:1 .* → data\/two link$/);
  });

  test("`..` after a link climbs from where the link leads", () => {
    const files = { ...base, "s/x": { symlink: "../deep/../a.md" }, deep: { symlink: "docs/sub" }, "docs/sub/c": "" };
    expect(pathsThatAre("outside", files)).toEqual(["docs/b.md", "docs/sub/c"]);
  });

  test("loops end", () => {
    const files = { ...base, "s/a": { symlink: "b" }, "s/b": { symlink: "a" }, "s/self": { symlink: "." } };
    expect(pathsThatAre("outside", files)).toEqual(["docs/a.md", "docs/b.md"]);
  });

  test.each(["../../clone/docs/a.md", "/proc/self/cwd/docs/a.md", "../DOCS/A.md"])("%s may be docs/a.md", (symlink) => {
    expect(statusOf({ ...base, "s/x": { symlink } })).toMatchObject({ "docs/a.md": "unknown", "docs/b.md": "outside" });
  });

  test("a link is outside only when what a scanner reads through it is", () => {
    const links = { toSkill: { symlink: "s/SKILL.md" }, toDocs: { symlink: "docs/a.md" }, away: { symlink: "/etc/x" } };
    expect(statusOf({ ...base, ...links })).toMatchObject({ toSkill: "unknown", toDocs: "outside", away: "unknown" });
  });
});

describe("twins", () => {
  test("of an installed file or folder are unknown", () => {
    const files = {
      "é/SKILL.md": skill(),
      "e\u0301/a": "",
      "É/b": "",
      "e/c": "",
      "README.md": "",
      "x/A": "",
      "x/a": "",
    };
    expect(pathsThatAre("unknown", files)).toEqual(["e\u0301/a", "É/b"]);
  });

  test("have their own references followed", () => {
    const files = {
      "package.json": npmPackage({ scripts: { postinstall: "node tools/setup.js" } }),
      "tools/setup.js": "",
      "Tools/Setup.js": 'require("../docs/a.js");',
      "docs/a.js": "",
      "docs/b.js": "",
    };
    expect(statusOf(files)).toMatchObject({ "docs/a.js": "unknown", "docs/b.js": "outside" });
  });
});

test("a named pipe is never opened, and never outside", async () => {
  const root = writeTree(base);
  execFileSync("mkfifo", ["README.md", "package.json", "docs/pipe", "s/pipe.js"], { cwd: root });
  const { files } = await installManifest(root, { routes: ["skill"] });
  expect(files.filter(({ status }) => status === "outside").map(({ path }) => path)).toEqual([
    "docs/a.md",
    "docs/b.md",
  ]);
});

describe("evidence", () => {
  test("a very long chain is followed, and shown without its middle", () => {
    const chain = Array.from({ length: 2000 }, (_, i) => [`t/${i}.js`, `require("./${i + 1}.js");`]);
    const files = {
      "package.json": npmPackage({ scripts: { postinstall: "node t/0.js" } }),
      ...Object.fromEntries(chain),
    };
    const [evidence] = explain(files, "t/1999.js") ?? [];
    expect(evidence).toMatch(/^package\.json:1 postinstall .* → … → .*t\/1998\.js:1 require$/);
    expect(evidence?.length).toBeLessThan(600);
  });

  test("a script in a language with no finder makes what it names unknown", () => {
    const files = {
      ...base,
      "package.json": npmPackage({ scripts: { postinstall: "./setup" } }),
      setup: '#!/usr/bin/env ruby\nputs File.read("docs/a.md")',
    };
    expect(statusOf(files)).toMatchObject({ setup: "installed", "docs/a.md": "unknown" });
  });

  test("onlyRoute names the route when no other installs the file", () => {
    const { files } = manifestOf({
      "package.json": npmPackage(),
      "SKILL.md": skill(),
      "README.md": "",
      "docs/a.md": "",
    });
    expect(Object.fromEntries(files.map(({ path, onlyRoute }) => [path, onlyRoute]))).toEqual({
      "README.md": undefined,
      "SKILL.md": "skill",
      "docs/a.md": "skill",
      "package.json": undefined,
    });
  });

  test("an outside file lists the targets that hold it, sums up the rest, and shares the list", () => {
    const packages = Array.from({ length: 50 }, (_, i) => [`p/${i}/package.json`, npmPackage({ name: `p${i}` })]);
    const { files } = manifestOf({ ...Object.fromEntries(packages), "p/7/test/a.js": "", "p/7/test/b.js": "" });
    const [a, b] = files.filter(({ status }) => status === "outside");
    expect(a?.evidence).toMatchObject([
      { route: "npm", target: "p/7", file: "p/7/package.json" },
      { route: "tree", rule: expect.stringContaining("49 other targets") },
    ]);
    expect(b?.evidence).toBe(a?.evidence);
  });
});
