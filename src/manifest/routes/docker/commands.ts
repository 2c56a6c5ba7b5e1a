import { nameOf } from "../../../artifact/paths.js";
import type { RouteName } from "../../../domain/manifest.js";
import { actionOf } from "../../tools/table.js";
import { type Action, OPEN_NO_FILE } from "../../tools/tool.js";

/**
 * What a command in a RUN line does with the files around it. `inert` reads none, `reader` reads those that it names,
 * `copier` all that it names but the last, `script` what the shell says, and a route's name stands for a known build.
 */
export type Access =
  "inert" | "reader" | "copier" | "script" | "other" | Extract<RouteName, "npm" | "python" | "cargo" | "go">;

const BY_ACTION: Partial<Record<Action, Access>> = {
  ...Object.fromEntries(OPEN_NO_FILE.map((action) => [action, "inert"])),
  filter: "reader",
  archive: "reader",
  create: "reader",
  download: "reader",
  systemPackages: "reader",
  copy: "copier",
  link: "copier",
  edit: "script",
  shell: "script",
  find: "script",
  make: "script",
  just: "script",
  bundler: "npm",
  tsc: "npm",
  turbo: "npm",
  lerna: "npm",
  nx: "npm",
  packages: "npm",
  pythonPackages: "python",
  cargo: "cargo",
  go: "go",
};

/** The subcommands that are a known build. A stage's other commands can read more than a route says. */
const BUILDS: Partial<Record<Action, RegExp>> = {
  packages:
    /^(?:$|(?:.* )?(?:run|ci|i|install|prune|rebuild|fetch|pack|deploy|focus|(?:build|compile|bundle)(?:[:-]\S*)?)(?: |$))/,
  pythonPackages: /^(?:pip )?(?:sync|install|wheel|build)(?: |$)/,
  cargo: /^(?:\+\S+ )?(?:auditable )?(?:build|install|zigbuild|chef (?:prepare|cook))(?: |$)/,
  go: /^(?:build|install)(?: |$)/,
};
const RUNS_MORE = /(?:^| )(?:t|exec|dlx|x|node|start)(?: |$)|(?<!la)test|lint|e2e|check/;
const READS_NOTHING =
  /^(?:export|set|git (?:rev-parse|status)|go mod (?:download|verify|tidy)|cargo fetch|(?:npm|pnpm|yarn) (?:config|cache)|python[\d.]* -m (?:venv|ensurepip)|(?:\.|source) \S*venv\/bin\/activate|find (?!.* -(?:exec|ok)).* -delete$|\S+ --version)(?: |$)/;
/** What stands before a program that a package's dependencies provide. */
const FROM_DEPENDENCIES = /^(?:(?:npx|bunx|(?:npm|pnpm|yarn) exec|pnpm|yarn) (?:-\S* )*|\S*node_modules\/\.bin\/)/;
const SYSTEM_PROGRAM = /^\/(?:usr\/(?:local\/)?)?s?bin\/[^/]+$|venv\/bin\/[^/]+$/;

export function accessOf([program = "", ...args]: readonly string[]): Access {
  const [provided = "", ...rest] = [program, ...args].join(" ").replace(FROM_DEPENDENCIES, "").split(" ");
  const builder = actionOf(provided, rest);
  if (builder && builder !== "packages" && BY_ACTION[builder] === "npm")
    return rest.some((word) => /^(?:test|lint|e2e)/.test(word)) ? "other" : "npm";
  // `./install` is the tree's own script, whatever it is called.
  if (program.includes("/") && !SYSTEM_PROGRAM.test(program)) return "script";

  const name = nameOf(program).replace(/^(python|pip)[\d.]+$/, "$1");
  if (READS_NOTHING.test([name, ...args].join(" "))) return "inert";
  if (name === "python" && args[0] === "-m")
    return args[1] === "build" ? "python" : args[1] === "pip" ? accessOf(args.slice(1)) : "other";
  const action = actionOf(name, args);
  const access = (action && BY_ACTION[action]) ?? "other";
  const steps = args.filter((arg) => !arg.startsWith("-")).join(" ");
  if (action && BUILDS[action]?.test(steps) === false) return "other";
  if (action === "packages" && RUNS_MORE.test(steps)) return "other";
  if (action === "archive" && args.some((arg) => /^(?:-[a-zA-Z]*[T@]|--files-from)/.test(arg))) return "other";
  return access === "copier" && args.some((arg) => /^(?:-[a-zA-Z]*t|--target)/.test(arg)) ? "reader" : access;
}
