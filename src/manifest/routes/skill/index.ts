import { parentOf } from "../../../artifact/paths.js";
import { isRecord, textOf } from "../../tree/json.js";
import type { Tree } from "../../tree/tree.js";
import { readYaml } from "../../tree/yaml.js";
import { doubtReferencesAbove } from "../references-above.js";
import type { Package, Route } from "../route.js";
import { wholeFolder } from "../whole-folder.js";

const MAX_FRONT_MATTER_BYTES = 64 * 1024;

/** An agent skill is installed by copying its folder. */
export const skillRoute: Route = {
  name: "skill",
  discover: (tree) => [
    ...tree.named("SKILL.md").map((file) => skillOf(tree, file) ?? doubtfulSkill(file)),
    // Loaders on macOS and Windows find these too, but most are ordinary pages about a skill.
    ...["skill.md", "Skill.md", "SKILL.MD"]
      .flatMap((name) => tree.named(name))
      .filter((file) => skillOf(tree, file))
      .map(doubtfulSkill),
  ],
};

function skillOf(tree: Tree, file: string): Package | undefined {
  const fields = frontMatterOf(tree, file);
  const name = isRecord(fields) && textOf(fields.description) ? textOf(fields.name) : undefined;
  if (!name) return undefined;
  const root = parentOf(file);
  const why = { rule: "a skill is copied whole", file, line: 1 };
  return {
    ...wholeFolder(root, why),
    name,
    install(ledger) {
      ledger.installed(root, why);
      doubtReferencesAbove(root, ledger);
    },
  };
}

/** Some agents load a skill whatever its front matter says. */
function doubtfulSkill(file: string): Package {
  const why = { rule: "is no valid skill, but some agents would load its folder", file };
  return { ...wholeFolder(parentOf(file), why, "unreadable"), addsOnly: true, unpublishable: true };
}

function frontMatterOf(tree: Tree, file: string): unknown {
  const lines = (tree.read(file, MAX_FRONT_MATTER_BYTES)?.toString() ?? "").trimStart().split(/\r?\n/);
  const end = lines.findIndex((line, index) => index > 0 && line.trimEnd() === "---");
  if (lines[0]?.trimEnd() !== "---" || end < 0) return undefined;
  const block = lines.slice(1, end);
  return readYaml(block.join("\n")) ?? plainFields(block);
}

/** Agents accept `description: Use when: …`, which is no YAML. */
function plainFields(lines: readonly string[]): Record<string, string> {
  const fields = lines.map((line) => /^(name|description): (.*)/.exec(line));
  return Object.fromEntries(fields.flatMap((field) => (field ? [[field[1], field[2]?.trim()]] : [])));
}
