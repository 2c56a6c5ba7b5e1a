import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { list } from "tar";
import { scratchFolder } from "../../../../support/trees.js";

const tools = join(process.env.TWOKEY_TOOLS ?? join(homedir(), ".cache/twokey-tools"), "javascript-packers");
const PROGRAMS = {
  npm: "npm/node_modules/npm/bin/npm-cli.js",
  pnpm: "pnpm/node_modules/pnpm/bin/pnpm.cjs",
  classic: "yarn-classic/node_modules/yarn/bin/yarn.js",
  berry: "yarn-berry/node_modules/@yarnpkg/cli-dist/bin/yarn.js",
};

function run(program: keyof typeof PROGRAMS, args: string[], cwd: string) {
  const env = {
    PATH: process.env.PATH,
    HOME: scratchFolder(),
    npm_config_update_notifier: "false",
    YARN_ENABLE_TELEMETRY: "0",
  };
  return execFileSync(process.execPath, [join(tools, PROGRAMS[program]), ...args], {
    cwd,
    env: program === "berry" ? { ...env, YARN_ENABLE_NETWORK: "0" } : env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: "pipe",
  });
}

const byName = (json: string, names: string[]): string[][] => {
  const packed: { name: string; files: { path: string }[] }[] = [JSON.parse(json)].flat();
  const lists = new Map(packed.map(({ name, files }) => [name, files.map(({ path }) => path)]));
  return names.map((name) => lists.get(name) ?? []);
};

// Each function packs the packages root/NAME, which are called NAME, and gives their lists in order.

export const packWithRealNpm = (root: string, names: string[], what = names.map((name) => `./${name}`)) =>
  byName(run("npm", ["pack", "--dry-run", "--json", "--ignore-scripts", "--offline", ...what], root), names);

export function packWithRealPnpm(root: string, names: string[]) {
  writeFileSync(join(root, "pnpm-workspace.yaml"), 'packages: ["*"]\n');
  return byName(run("pnpm", ["--recursive", "pack", "--dry-run", "--json"], root), names);
}

export function packWithRealYarnClassic(root: string, names: string[]) {
  return names.map((name) => {
    const file = join(root, `${name}.tgz`);
    run("classic", ["pack", "--offline", "--no-default-rc", "--filename", file], join(root, name));
    const paths: string[] = [];
    list({
      file,
      sync: true,
      onReadEntry: ({ path, type }) => type !== "Directory" && paths.push(path.slice("package/".length)),
    });
    return paths;
  });
}

export function packWithRealYarnBerry(root: string, names: string[]) {
  writeFileSync(join(root, "package.json"), JSON.stringify({ name: "all", private: true, workspaces: names }));
  writeFileSync(join(root, "yarn.lock"), "");
  run("berry", ["install", "--mode=skip-build"], root);
  const output = run(
    "berry",
    ["workspaces", "foreach", "--all", "--exclude", "all", "pack", "--dry-run", "--json"],
    root,
  );
  const lists = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of output.split("\n").filter((text) => text.startsWith("{"))) {
    const { base, location } = JSON.parse(line);
    if (base) {
      current = [];
      lists.set(base.split("/").at(-1), current);
    } else if (location) current.push(location);
  }
  return names.map((name) => lists.get(name) ?? []);
}
