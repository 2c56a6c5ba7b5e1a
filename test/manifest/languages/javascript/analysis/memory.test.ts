import { test } from "vitest";
import { expectReached, project } from "../../../routes/npm/project.js";

const installing = (code) => project({ scripts: { postinstall: "node a.js" } }, { "a.js": code });

test("variables that all depend on each other are still worked out", () => {
  const names = Array.from({ length: 8 }, (_, n) => `v${n}`);
  const mixed = names.map((name) => `${name} = ${names.slice(0, 3).join(" || ")} || v7;`).join("\n");
  const code = `let ${names.join(", ")};\nv7 = "docs/guide.md";\n${mixed}\nrequire("fs").readFileSync(v4);`;
  expectReached(installing(code), "docs/guide.md");
});

test("an answer from an early round is not kept for later ones", () => {
  const code = `const fs = require("fs"), path = require("path");
    let folder = "docs/deep";
    while (more()) { const parent = path.dirname(folder); fs.readFileSync(path.join(parent, "guide.md")); folder = parent; }
    fs.readFileSync(path.join(folder, "AGENTS.md"));`;
  expectReached(installing(code), "docs/guide.md AGENTS.md");
});
