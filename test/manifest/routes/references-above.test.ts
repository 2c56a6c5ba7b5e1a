import { expect, test } from "vitest";
import { pathsThatAre, skill } from "../../support/manifest.js";

const others = ["docs/a.md", "docs/b.md", "tests/t.txt"];
const base = { "docs/a.md": "", "docs/b.md": "Then read ../docs/a.md", "tests/t.txt": "" };

test.each([
  [{ "skills/s/SKILL.md": `${skill()}Read ../../docs/a.md.` }, ["docs/a.md"]],
  [{ "skills/s/SKILL.md": `${skill()}Read [this](../../docs/b.md)` }, ["docs/a.md", "docs/b.md"]],
  [{ "skills/s/more/page.md": `Read \${CLAUDE_PLUGIN_ROOT}/docs/a.md` }, ["docs/a.md"]],
  [
    { "skills/s/run.py": 'from pathlib import Path\n(Path(__file__).parents[2] / "docs" / "a.md").read_text()' },
    ["docs/a.md"],
  ],
  [{ "skills/s/run.sh": 'cat "$(dirname "$0")/../../docs/a.md"' }, ["docs/a.md"]],
  [{ "p/.claude-plugin/plugin.json": "{}", "p/commands/go.md": "Follow ../../docs/a.md" }, ["docs/a.md"]],
  [{ "skills/s/README.md": "See ../../docs/a.md" }, []],
  [{ "skills/s/page.md": "Edit your tests/t.txt" }, []],
])("%j reaches %j", (files, reached) => {
  const outside = pathsThatAre("outside", { ...base, "skills/s/SKILL.md": skill(), ...files });
  expect(outside).toEqual(others.filter((path) => !reached.includes(path)));
});
