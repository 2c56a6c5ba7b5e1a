import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { EXACT, HARMLESS, NARROW, PRELUDE, TREE, VAGUE } from "../../../manifest/languages/python/scripts.js";
import { writeTree } from "../../../support/trees.js";

const audit = writeTree({
  "sitecustomize.py": `import sys
sys.addaudithook(lambda event, args: event == "open" and str(args[0]).endswith("guide.md") and print("MARKER"))
`,
});

function readsGuide(script: string) {
  const cwd = writeTree({ ...TREE, "script.py": PRELUDE + script });
  const env = { ...process.env, PYTHONPATH: audit, PWD: cwd };
  const { status, stdout, stderr } = spawnSync("python3", ["script.py"], { cwd, env, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  return stdout.includes("MARKER");
}

test.for([...EXACT, ...NARROW, ...VAGUE])("Python reads the guide in %s", (script) => {
  expect(readsGuide(script)).toBe(true);
});

test.for(HARMLESS)("Python leaves the guide alone in %s", (script) => {
  expect(readsGuide(script)).toBe(false);
});
