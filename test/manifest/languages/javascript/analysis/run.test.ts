import { test } from "vitest";
import { expectReached, project } from "../../../routes/npm/project.js";

test.each([
  ["the build's working folder", "run('./step.js')", "docs/guide.md"],
  ["the folder that an option names", "run({ cwd: 'scripts', plugins: ['./step.js'] })", "../docs/guide.md"],
])("a script that is named from its caller's folder runs in %s", (_, call, read) => {
  const files = {
    "scripts/build.js": `const run = require('runner'); ${call};`,
    "scripts/step.js": `require('fs').readFileSync('${read}');`,
  };
  expectReached(project({ scripts: { build: "node scripts/build.js" } }, files), "docs/guide.md");
});
