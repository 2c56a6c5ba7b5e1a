import { expect, test } from "vitest";
import { npmPackage, statusOf } from "../support/manifest.js";

// Trees in which one language hands work to another. The oracle found each of them.

const launching = (argv, env = {}) => ({
  "package.json": npmPackage(),
  ".mcp.json": JSON.stringify({ mcpServers: { app: { command: argv[0], args: argv.slice(1), env } } }),
});
const installing = (postinstall) => ({ "package.json": npmPackage({ scripts: { postinstall } }) });
const READS = 'const read = (path) => require("fs").readFileSync(path);';

test.for([
  [
    "a server that find starts",
    { ...launching(["nice", "find", "tools", "-exec", "sh", "{}", ";"]), "tools/a.sh": "cat docs/d/a.txt" },
  ],
  ["a server's line with escaped quotes", launching(["sh", "-c", `sh -c 'awk '\\''{ print }'\\'' docs/d/a.txt'`])],
  [
    "a server's own script, with its environment",
    {
      ...launching(["./tools/a.js"], { DATA: "docs/d" }),
      "tools/a.js": `#!/usr/bin/env node\n${READS} read(process.env.DATA + "/a.txt");`,
    },
  ],
  [
    "a folder that a server cuts from a path of its own",
    launching(["node", "-e", `${READS} process.chdir("docs/d.in".replace(/[.]in$/, "")); read("a.txt");`]),
  ],
  [
    "a slice of a Python server's own location",
    {
      ...launching(["python", "tools/a.py"]),
      "tools/a.py": 'import os\nos.listdir((os.path.dirname(__file__) + "/../docs/dx")[:-1])',
    },
  ],
  [
    "a module path that is spread into an environment",
    {
      ...launching([
        "node",
        "-e",
        'require("child_process").spawnSync("python3", ["-m", "m"], { cwd: "docs/d", env: { ...{ PYTHONPATH: "../../tools" } } });',
      ]),
      "tools/m.py": 'open("a.txt")',
    },
  ],
  [
    "a variable that make exports",
    { ...installing("make -C tools"), "tools/Makefile": "export V = ../docs/d/a.txt\nall:\n\tcat $$V\n" },
  ],
  [
    "a script that Python writes from another's text",
    {
      ...installing("python tools/a.py"),
      "tools/a.py":
        'import subprocess\nopen("tmp/b.js", "w").write(open("tools/b.js").read())\nsubprocess.run(["node", "tmp/b.js"])',
      "tools/b.js": `${READS} read("docs/d/" + "a.txt");`,
    },
  ],
  [
    "a copy of a Python script that a server runs",
    {
      ...launching(["sh", "-c", "cp tools/a.py tmp/b.py; python tmp/b.py"]),
      "tools/a.py": 'import os\nos.chdir("docs/d")\nopen("a.txt")',
    },
  ],
  [
    "text that a package below evaluates",
    {
      ...installing("env FROM=../../docs/d npm --prefix tools/p run go"),
      "tools/p/package.json": npmPackage({ private: true, scripts: { go: 'eval "$(cat go.txt)"' } }),
      "tools/p/go.txt": 'cat "$FROM/a.txt"',
    },
  ],
])("%s keeps the file that it reads", ([, files]) => {
  expect(statusOf({ ...files, "docs/d/a.txt": "a" })["docs/d/a.txt"]).not.toBe("outside");
});

test("YAML that is nested without end does not end the process", () => {
  for (const text of ["[".repeat(9e4), "- ".repeat(45e4)]) {
    const files = { "package.json": npmPackage(), "pnpm-workspace.yaml": text, "index.js": "" };
    expect(statusOf(files)["package.json"]).toBe("installed");
  }
});
