// A generated npm package and a report on it. The usual size is 1,000 files and 300 findings.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const MANIFEST = { name: "large", version: "1.0.0" };
const KINDS = [
  ["lib", "js"],
  ["lib", "json"],
  ["lib", "snap"],
  ["docs", "md"],
  ["test", "test.js"],
];
const SEVERITIES = ["critical", "high", "medium", "low"];
const MESSAGES = [
  "A shell command is built from",
  "A request goes to a URL taken from",
  "A file is deleted at the path in",
];

function pathOf(index) {
  const [top, extension] = KINDS[index % KINDS.length];
  return `${top}/a${Math.floor(index / 2000)}/b${Math.floor(index / 100)}/f${index}.${extension}`;
}

export function writePackage(files) {
  const root = mkdtempSync(join(tmpdir(), "twokey-bench-"));
  writeFileSync(join(root, "package.json"), JSON.stringify(MANIFEST));
  writeFileSync(join(root, ".npmignore"), "/docs\n/test\n*.snap\n");
  for (let index = 0; index < files; index++) {
    const path = join(root, pathOf(index));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, path.endsWith(".json") ? "{}\n" : `// file ${index}\n`);
  }
  return root;
}

export const INSTALLS = 60;
export const memberPathOf = (index) => `packages/p${Math.floor(index / KINDS.length) % INSTALLS}/${pathOf(index)}`;

/** A workspace in which every member is an install and depends on the first. */
export function writeMonorepo(files) {
  const root = mkdtempSync(join(tmpdir(), "twokey-bench-"));
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  write("package.json", JSON.stringify({ private: true, workspaces: ["packages/*"] }));
  for (let member = 0; member < INSTALLS; member++) {
    const dependencies = member === 0 ? {} : { p0: "workspace:*" };
    const manifest = { name: `p${member}`, version: "1.0.0", files: ["lib"], dependencies };
    write(`packages/p${member}/package.json`, JSON.stringify(manifest));
  }
  for (let index = 0; index < files; index++) write(memberPathOf(index), `// file ${index}\n`);
  return root;
}

/** Every finding is in a file of its own with a message of its own, so that no cache helps. */
export function reportOn(findings, placeOf = pathOf) {
  const all = Array.from({ length: findings }, (_, index) => ({
    ruleId: `rule-${index % 40}`,
    severity: SEVERITIES[index % SEVERITIES.length],
    message: `${MESSAGES[index % MESSAGES.length]} the argument input${index}`,
    path: placeOf(index),
    line: 1,
    snippet: `run(input${index});`,
  }));
  return JSON.stringify({ scanner: { name: "bench-scanner" }, findings: all });
}
