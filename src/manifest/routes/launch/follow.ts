import { posix } from "node:path";
import { joinPath, nameOf, ROOT } from "../../../artifact/paths.js";
import { realKind } from "../../real-kind.js";
import { followCommand } from "../../references/shell/index.js";
import type { Ledger, Why } from "../../route.js";
import type { Launch } from "./commands.js";

/** `/path/to/clone/…`, `C:\…`, `~/…`, `${workspaceFolder}/…` or `<repo>/…`. */
const ELSEWHERE = /^(?:[/~$<{[%]|[A-Za-z]:\/|\.\.\.|path\/to\/)/i;
const CHANGES_FOLDER = ["--directory", "--cwd", "--prefix", "--dir", "-C"];
/** They fetch what they run, so their arguments are the user's own files unless they name one in the tree. */
const FETCHERS = ["docker", "podman", "npx", "bunx", "uvx", "pipx", "dnx"];
const MAX_SEGMENTS = 50;

/** Follows a command as it would run in a clone, whatever path the clone is given. */
export function followLaunch(launch: Launch, why: Why, ledger: Ledger): void {
  const words = launch.argv.flatMap((word) => /^(--[\w-]+)=(.+)/.exec(word)?.slice(1) ?? word);
  let cwd = launch.cwd === undefined ? ledger.root : folderOf(launch.cwd, ledger.root, ledger);
  const argv: string[] = [];
  const files: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    if (CHANGES_FOLDER.includes(word)) {
      cwd = folderOf(words[++index] ?? ROOT, cwd, ledger);
      continue;
    }
    const path = resolve(word, cwd, ledger);
    const isFile = path !== undefined && realKind(ledger.tree, path) === "file";
    if (isFile) files.push(path);
    argv.push(path !== undefined && ELSEWHERE.test(word) ? `./${posix.relative(`/${cwd}`, `/${path}`)}` : word);
  }
  for (const file of files) ledger.follow(file, why, { cwd });
  const isLocal = argv.some((word) => word.startsWith("./")) || argv.includes("tsx");
  if (isLocal || !FETCHERS.includes(nameOf(argv[0] ?? ""))) followCommand(argv, why, ledger, cwd);
}

/** A folder that the tree lacks is the clone itself. */
function folderOf(word: string, cwd: string, ledger: Ledger): string {
  return resolve(word, cwd, ledger) ?? ledger.root;
}

/** The longest ending of a path that the tree has. */
function resolve(word: string, cwd: string, { tree, root }: Ledger): string | undefined {
  const path = word.replaceAll("\\", "/");
  const segments = path.split("/").slice(-MAX_SEGMENTS);
  for (let skipped = 0; skipped < segments.length; skipped++) {
    const ending = segments.slice(skipped).join("/");
    for (const base of ending === "" ? [] : [cwd, root, ROOT]) {
      const candidate = joinPath(base, ending);
      const real = candidate === undefined ? undefined : tree.realPath(candidate);
      if (real !== undefined && (skipped === 0 || ELSEWHERE.test(path) || tree.kind(real) === "file")) return candidate;
    }
  }
  return undefined;
}
