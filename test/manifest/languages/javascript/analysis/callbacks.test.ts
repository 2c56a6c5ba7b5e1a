import { test } from "vitest";
import { expectReached, project } from "../../../routes/npm/project.js";

const HEAD = "const fs = require('fs'); const path = require('path');";
const WALK = `for (const name of fs.readdirSync(dir)) {
  const file = path.join(dir, name);
  if (fs.statSync(file).isDirectory()) each(file, visit);
  else visit(file);
}`;

test.each([
  [WALK, "dist", ""],
  [WALK, "docs", "docs"],
  ["visit(dir + '/../AGENTS.md')", "dist", "AGENTS.md"],
  ["visit(dir); each('AGENTS.md', visit)", "dist", "AGENTS.md"],
  ["visit(dir + '/a'); each(dir + '/b', visit)", "dist", "*"],
  ["visit(dir); later(visit)", "dist", "*"],
  ["arguments[1](dir)", "dist", "*"],
])("a helper that calls back by %j, given %s", (body, folder, expected) => {
  const files = {
    "each.js": `${HEAD} function each(dir, visit) { fs.readdirSync('dist'); ${body} } module.exports = each;`,
    "build.js": `${HEAD} const each = require('./each.js'); each('${folder}', (file) => fs.readFileSync(file));`,
  };
  expectReached(project({ scripts: { build: "node build.js" } }, files), expected);
});
