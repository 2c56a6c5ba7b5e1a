import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { MARKS } from "./draft.mjs";

const STAND_INS = fileURLToPath(new URL("stand-ins", import.meta.url));
const CAP_MS = 60_000;

/** CI's own Python has setuptools. Asking for the real program skips the cost of a version manager's shim. */
function findPython() {
  const tools = process.env.TWOKEY_TOOLS ?? join(process.env.HOME, ".cache/twokey-tools");
  const python = [join(tools, "python/bin/python3")].find(fs.existsSync) ?? "python3";
  return execFileSync(python, ["-c", "import setuptools, sys; print(sys.executable)"], { encoding: "utf8" }).trim();
}
let python;

function write(path, text) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}

function layOut(folder, files, deleted) {
  for (const [path, text] of Object.entries(files)) {
    write(join(folder, "tree", path), text);
    if (basename(path) !== "package.json") continue;
    for (const [name, script] of Object.entries(JSON.parse(text).scripts)) {
      write(join(folder, "scripts", dirname(path), name), script);
    }
  }
  // Folders stay, since the checker speaks only of files.
  for (const path of deleted) fs.rmSync(join(folder, "tree", path));
}

function environment(folder, realTools) {
  python ??= findPython();
  // Without site packages, Python starts in half the time.
  const launcher = `#!/bin/sh\nexec "${python}" ${realTools ? "" : "-S "}"$@"\n`;
  for (const name of ["python", "python3"]) write(join(folder, "bin", name), launcher);
  const standIns = realTools ? [] : [join(STAND_INS, "bin")];
  return {
    PATH: [join(folder, "bin"), ...standIns, dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: folder,
    ORACLE_TREE: join(folder, "tree"),
    ORACLE_SCRIPTS: join(folder, "scripts"),
    ...(!realTools && { PYTHONPATH: join(STAND_INS, "python"), PYTHONDONTWRITEBYTECODE: "1" }),
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
    npm_config_loglevel: "silent",
  };
}

/** Output goes to files, so that no process loses what it printed by ending early. */
async function execute(folder, [program, ...args], env) {
  const logs = ["stdout", "stderr"].map((name) => fs.openSync(join(folder, name), "a"));
  const child = spawn("env", [program, ...args], {
    cwd: join(folder, "tree"),
    env,
    stdio: ["ignore", ...logs],
    detached: true,
  });
  const timer = setTimeout(() => process.kill(-child.pid, "SIGKILL"), CAP_MS);
  const [code, signal] = await once(child, "exit");
  clearTimeout(timer);
  for (const log of logs) fs.closeSync(log);
  return code ?? signal;
}

const marksIn = (path) => (fs.readFileSync(path, "utf8").match(MARKS) ?? []).sort();

function shippedMarks(folder) {
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { recursive: true })
    .filter((path) => fs.statSync(join(folder, path)).isFile())
    .flatMap((path) => marksIn(join(folder, path)).map((mark) => `${path}: ${mark}`))
    .sort();
}

/** Runs a tree's install in a scratch folder. `output` is its exit status, and the marks that it printed and shipped. */
export async function runInstall(tree, { deleted = [], realTools = false } = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "twokey-oracle-")));
  try {
    layOut(folder, tree.files, deleted);
    const status = await execute(folder, tree.command, { ...environment(folder, realTools), ...tree.env });
    const printed = marksIn(join(folder, "stdout"));
    const output = { status, printed, shipped: shippedMarks(join(folder, "tree", tree.shipped)) };
    return { output, errors: fs.readFileSync(join(folder, "stderr"), "utf8") };
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
