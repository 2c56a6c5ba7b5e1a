import { nameOf } from "../../../artifact/paths.js";
import type { RouteName } from "../../../domain/manifest.js";
import { BUILDERS } from "../../commands/builders/catalogue.js";

/**
 * What a command in a RUN line does with the files around it. `inert` reads none, `reader` reads those that it names,
 * `copier` all that it names but the last, `script` what the shell finder says, and a route's name stands for a known build.
 */
export type Effect =
  "inert" | "reader" | "copier" | "script" | "other" | Extract<RouteName, "npm" | "python" | "cargo" | "go">;

const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const INERT = wordSet(`
  : [ [[ addgroup adduser arch basename chgrp chmod chown date dirname echo exit export false groupadd id ldconfig ls
  mkdir nproc printf pwd rm rmdir rustup set sleep test touch true umask uname unset update-ca-certificates useradd
  usermod which`);
const READERS = wordSet(`
  apk apt apt-get cat corepack curl cut dnf dpkg gunzip gzip head jq microdnf sha256sum strip tail tar tee tr unzip upx
  wget xz yum zip`);
const SCRIPTED = wordSet("ash awk bash dash find gmake just make sed sh");
const TAKES_LIST = /^(?:-[a-zA-Z]*[T@]|--files-from)/;
const COPIERS = wordSet("cp install ln mv");
const INERT_SUBCOMMANDS =
  /^(?:git (?:config|describe|rev-parse|log|lfs install)|go (?:env|version|mod (?:download|verify|tidy))|cargo fetch|(?:uv|python[\d.]* -m) venv|python[\d.]* -m ensurepip|uv python|(?:\.|source) \S*venv\/bin\/activate|(?:npm|pnpm|yarn|poetry|pip3?) (?:config|cache)|\S+ --version)(?: |$)/;
const JAVASCRIPT_STEP =
  /^(?:run|ci|i|install|prune|rebuild|fetch|pack|deploy|focus|(?:build|compile|bundle)(?:[:-].*)?)$/;
const RUNS_MORE = /^(?:t|exec|dlx|x|node|start)$|(?<!la)test|lint|e2e|check/;
/** What stands before a program that a package's dependencies provide. */
const FROM_DEPENDENCIES = /^(?:(?:npx|bunx|(?:npm|pnpm|yarn) exec|pnpm|yarn) (?:-\S* )*|\S*node_modules\/\.bin\/)/;
const BUILDS: readonly [Effect, RegExp][] = [
  ["python", /^(?:(?:python[\d.]* -m |uv )?pip[\d.]* (?:--\S+ )*(?:install|wheel)|python[\d.]* -m build)(?: |$)/],
  ["python", /^(?:uv|poetry|pdm|hatch|flit|pipx) (?:sync|install|build|export|lock)(?: |$)/],
  ["cargo", /^cargo (?:\+\S+ )?(?:auditable )?(?:build|install|zigbuild|chef (?:prepare|cook))(?: |$)/],
  ["go", /^go (?:build|install)(?: |$)/],
];

export function effectOf([program = "", ...args]: readonly string[]): Effect {
  const [tool = "", ...rest] = [program, ...args].join(" ").replace(FROM_DEPENDENCIES, "").split(" ");
  if (
    (BUILDERS.has(tool) || /^(?:tsc|turbo|lerna|nx)$/.test(tool)) &&
    !rest.some((word) => /^(?:test|lint|e2e)/.test(word))
  )
    return "npm";
  // `./install` is the tree's own script, whatever it is called.
  if (program.includes("/") && !/^\/(?:usr\/(?:local\/)?)?s?bin\/[^/]+$|venv\/bin\/[^/]+$/.test(program))
    return "script";
  const name = nameOf(program);
  const line = [name, ...args].join(" ");
  if (INERT.has(name) || INERT_SUBCOMMANDS.test(line)) return "inert";
  if (name === "find" && args.at(-1) === "-delete" && !/ -(?:exec|ok)/.test(line)) return "inert";
  if (SCRIPTED.has(name)) return "script";
  if (name === "grep" && !args.some((arg) => /^-[a-zA-Z]*[rRd]|^--(?:rec|de|dir)/.test(arg))) return "reader";
  if (READERS.has(name))
    return /^(?:tar|zip)$/.test(name) && args.some((arg) => TAKES_LIST.test(arg)) ? "other" : "reader";
  if (COPIERS.has(name)) return args.some((arg) => /^(?:-[a-zA-Z]*t|--target)/.test(arg)) ? "reader" : "copier";
  if (/^(?:npm|pnpm|yarn|bun)$/.test(name)) {
    const steps = args.filter((arg) => !arg.startsWith("-"));
    const isKnown = steps.length === 0 || steps.some((step) => JAVASCRIPT_STEP.test(step));
    return isKnown && !steps.some((step) => RUNS_MORE.test(step)) ? "npm" : "other";
  }
  return BUILDS.find(([, pattern]) => pattern.test(line))?.[0] ?? "other";
}
