import { childOf } from "../../artifact/paths.js";
import { foldersNamed } from "../effects/site.js";
import { absolute } from "../effects/text.js";
import { type PackageJson, packagesAround, textEntries } from "../languages/javascript/package-json.js";
import { type Call, isFirstVisit } from "../languages/shell/call.js";
import { runCommandOf, runLine } from "../languages/shell/interpret.js";
import { quoteWords } from "../tools/arguments.js";
import { objectOf, stringsIn } from "../tree/jsonc.js";
import { buildWithGyp } from "./gyp.js";

/** What runs on the user's machine when the published package is installed. Hooks come with each. */
export const INSTALL_SCRIPTS = ["install", "uninstall"];
/** What also runs when a checkout or a Git dependency is installed. */
export const CHECKOUT_SCRIPTS = [...INSTALL_SCRIPTS, "prepublish", "prepare", "dependencies", "pnpm:devPreinstall"];
export const PACK_SCRIPTS = ["prepack", "postpack"];

/** Runs a script of the package that holds the working folder, and tells whether there is one. */
export function runPackageScript(name: string, args: readonly string[], call: Call): boolean {
  const [owner] = packagesAround(call.ledger.tree, call.cwd);
  return owner !== undefined && runScript(owner, name, args, call);
}

/** Runs a script with its pre and post hooks. `call.why` is left out of the evidence when `isFirst`. */
export function runScript(
  owner: PackageJson,
  name: string,
  args: readonly string[],
  call: Call,
  isFirst = false,
): boolean {
  if (call.session.skips?.(name, owner.root)) return owner.scripts.has(name);
  const inPackage = (rule: string, ...keys: string[]): Call => ({
    ...call,
    cwd: owner.root,
    why: isFirst ? owner.step(rule, ...keys) : { ...owner.step(rule, ...keys), from: call.why },
    variables: new Map([
      ...[...call.variables].filter(([name]) => !name.startsWith("npm_package_")),
      ...scriptVariables(owner),
    ]),
    input: [],
  });
  for (const script of [`pre${name}`, name, `post${name}`]) {
    const line = owner.scripts.get(script);
    const extra = script === name ? args : [];
    if (line === undefined) continue;
    const inner = inPackage(script, "scripts", script);
    if (!isFirstVisit(inner, owner.path, script, ...extra)) continue;
    inner.ledger.installed(owner.path, inner.why);
    if (line.trim() === "wireit") runWireit(owner, script, inner);
    else runCommandOf(owner.path, `${line} ${quoteWords(extra)}`, inner);
    // Scripts also run under cmd.exe, where a backslash separates folders.
    if (/\w\\\w/.test(line)) runLine(line.replace(/(?<=[\w.])\\(?=[\w.])/g, "/"), inner);
  }
  const gyp = call.ledger.tree.kind(childOf(owner.root, "binding.gyp"));
  if (name === "install" && gyp) buildWithGyp([], inPackage("binding.gyp implies node-gyp rebuild"));
  return owner.scripts.has(name);
}

function scriptVariables({ root, fields }: PackageJson): [string, string[]][] {
  const prefixed = (prefix: string, value: unknown): [string, string[]][] =>
    textEntries(value).map(([key, text]) => [`${prefix}${key.replace(/\W/g, "_")}`, [text]]);
  return [
    ...prefixed("npm_package_", fields),
    ...prefixed("npm_package_config_", fields.config),
    ...prefixed("npm_package_directories_", fields.directories),
    ...["INIT_CWD", "PROJECT_CWD", "npm_config_local_prefix"].map((name): [string, string[]] => [
      name,
      [absolute(root)],
    ]),
  ];
}

function runWireit(owner: PackageJson, script: string, call: Call): void {
  const task = objectOf(objectOf(owner.fields.wireit)[script]);
  for (const dependency of stringsIn(task.dependencies)) {
    const [, folder = ".", name = ""] = /^(?:(\.[^:]*):)?(.*)$/s.exec(dependency) ?? [];
    for (const cwd of foldersNamed(folder, call)) {
      const inner = { ...call, cwd, depth: call.depth + 1 };
      const [other] = packagesAround(call.ledger.tree, cwd);
      // A task need not be listed among the scripts.
      if (other && !runScript(other, name, [], inner) && isFirstVisit(call, other.path, name))
        runWireit(other, name, inner);
    }
  }
  for (const command of stringsIn(task.command)) runLine(command, call);
}
