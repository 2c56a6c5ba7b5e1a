import type { Location } from "../domain/report.js";

/** These rules concern all of a skill's code, and name only its manifest or its folder's name. */
const WHOLE_SKILL_RULE =
  /^(?:TOOL_ABUSE_UNDECLARED_NETWORK|SOCIAL_ENG_MISLEADING_DESC|ALLOWED_TOOLS_\w+|SKILL_LOAD_\w+)$/;
const ABSOLUTE = /^(?:[\\/]|[A-Za-z]:[\\/])/;

export function isCiscoScanner(name: string): boolean {
  return /^(?:cisco[ _-](?:ai[ _-])?)?skill[ _-]scanner$/i.test(name);
}

/** `file` is normally relative to the skill's folder. */
export function ciscoLocation(ruleId: string, skill: string, file: string, line: number | undefined): Location {
  if (WHOLE_SKILL_RULE.test(ruleId) || repeatsFolder(skill, file)) {
    return { kind: "file", path: skill };
  }
  const path = ABSOLUTE.test(file) ? file : `${skill}/${file}`;
  return { kind: file === "SKILL.md" ? "skill" : "file", path, line };
}

/** The same habits, in a path that someone has already joined. */
export function joinedCiscoLocation(ruleId: string, location: Location): Location {
  const nameStart = Math.max(location.path.lastIndexOf("/"), location.path.lastIndexOf("\\")) + 1;
  if (WHOLE_SKILL_RULE.test(ruleId)) return { ...location, path: location.path.slice(0, nameStart) || "." };
  return location.path.slice(nameStart) === "SKILL.md" ? { ...location, kind: "skill" } : location;
}

/** A manifest's path as the scanner reached it starts with the end of the skill's own path. */
function repeatsFolder(skill: string, file: string): boolean {
  const path = file.replaceAll("\\", "/");
  const folder = path.slice(0, Math.max(0, path.lastIndexOf("/"))).replace(/^(?:\.{0,2}\/)+/, "");
  return path.endsWith(".md") && folder !== "" && `/${skill.replaceAll("\\", "/")}`.endsWith(`/${folder}`);
}
