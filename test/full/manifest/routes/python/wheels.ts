import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { statusOf } from "../../../../support/manifest.js";
import { scratchFolder, writeTree } from "../../../../support/trees.js";
import type { Project } from "./trees.js";

const bin = join(process.env.TWOKEY_TOOLS ?? join(homedir(), ".cache/twokey-tools"), "python/bin");
const builder = fileURLToPath(new URL("build-wheels.py", import.meta.url));

const filesOf = ({ paths, settings }: Project) => ({
  ...Object.fromEntries(paths.map((path, i) => [path, `# MARK_${i}_\n`])),
  ...settings,
});

function write(project: Project) {
  const folder = writeTree(filesOf(project), project.links);
  if (project.git) execFileSync("sh", ["-c", "git init -q && git add -Af"], { cwd: folder });
  return folder;
}

/** Builds each project with the real backend, and sets what its wheel holds beside what the checker says. */
export function compare(backend: string, projects: Project[]) {
  const output = execFileSync(join(bin, "python"), [builder], {
    input: JSON.stringify(projects.map((project) => [write(project), backend])),
    env: {
      ...process.env,
      PATH: bin + delimiter + process.env.PATH,
      CARGO_TARGET_DIR: scratchFolder(),
      CARGO_NET_OFFLINE: "true",
    },
    encoding: "utf8",
  });
  const answers = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as number[] | string);
  return projects.map((project, i) => {
    const answer = answers[i] ?? "no answer";
    const links = Object.fromEntries(Object.entries(project.links).map(([path, symlink]) => [path, { symlink }]));
    const status = statusOf({ ...filesOf(project), ...links }, { routes: ["python"] });
    const shipped = typeof answer === "string" ? [] : answer.map((marker) => project.paths[marker] as string);
    const left = project.paths.filter((path) => !shipped.includes(path));
    return {
      project,
      error: typeof answer === "string" ? answer : undefined,
      shipped,
      unsafe: shipped.filter((path) => status[path] === "outside"),
      proved: left.filter((path) => status[path] === "outside"),
      unproved: left.filter((path) => status[path] !== "outside"),
    };
  });
}
