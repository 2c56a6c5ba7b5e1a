import { joinPath, nameOf, parentOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { reachAnything } from "../../effects/site.js";
import { runProgram } from "../../languages/rust/build/run.js";
import { listedAction } from "../../tools/table.js";
import { remember } from "../../tree/remember.js";
import { buildCrate, buildMembers, buildWithDependencies, manifestAround, membersOf } from "./build.js";
import { configsOf } from "./config.js";
import { cratesNamed, developmentCrates } from "./dependencies.js";
import { type Document, manifestAt, packageOf, stringsOf, tableAt, workspaceOf } from "./manifest.js";
import { librariesOf, settingsOf, sourcesOf } from "./programs.js";
import { type TargetKind, targetFiles } from "./targets.js";

const RUNS_TESTS = /^(test|t|bench|nextest)$/;
const TAKES_VALUE =
  /^(-[pCZFj]|--(package|manifest-path|path|bin|example|test|bench|features|target|target-dir|profile|config|exclude|jobs|root|git|branch|tag|rev|version|color|message-format))$/;

interface Invocation {
  readonly words: string[];
  readonly flags: Map<string, string[]>;
  /** What follows `--`. */
  readonly passed: readonly string[];
}

/** Marks what `cargo ARGS` builds or runs. */
export function followCargoCommand(args: readonly string[], why: Why, ledger: Ledger, cwd: string): void {
  const { tree } = ledger;

  const expanded = withoutAlias(args, cwd, ledger);
  const invocation = parseArguments(expanded);
  const { words, flags } = invocation;
  const [verb, ...operands] = words;
  const action = verb === undefined ? "nothing" : listedAction("cargo", verb);
  if (verb === undefined || action === "nothing") return;
  if (action === undefined)
    reachAnything({ ledger, cwd, why }, `runs cargo ${verb}, which is not modelled`, "unknown_tool");
  const valuesOf = (...names: string[]): string[] => names.flatMap((name) => flags.get(name) ?? []);
  const installsByName = /^b?install$/.test(verb) && !flags.has("--path") && operands.length > 0;
  const names = [...valuesOf("-p", "--package"), ...(installsByName ? operands : [])];
  const named = names
    .flatMap((name) => cratesNamed(tree, name.split("@")[0]))
    .flatMap((root) => manifestAt(tree, root) ?? []);
  buildWithDependencies(named, why, ledger);
  if (installsByName) return;

  const folder = joinPath(cwd, valuesOf("-C")[0] ?? ".") ?? cwd;
  const place = joinPath(folder, valuesOf("--manifest-path", "--path")[0] ?? ".") ?? folder;
  const manifest = manifestAround(tree, nameOf(place) === "Cargo.toml" ? parentOf(place) : place) ?? named[0];
  if (manifest === undefined) return;
  if (RUNS_TESTS.test(verb)) {
    const { root } = workspaceOf(tree, manifest) ?? manifest;
    ledger.unknown(root, { ...why, rule: `${why.rule} runs the tests` });
    return;
  }
  const unresolved = named.length < names.length || tree.realPath(place) === undefined;
  if (names.length === 0) buildCrate(manifest.root, why, ledger);
  if (unresolved || flags.has("--workspace") || flags.has("--all"))
    buildMembers(workspaceOf(tree, manifest) ?? manifest, why, ledger, verb === "publish" || verb === "package");
  for (const path of valuesOf("--config", "--target").flatMap((value) => joinPath(folder, value) ?? []))
    if (tree.kind(path) !== "folder") ledger.installed(path, why);

  const chosen = named.length > 0 ? named : packageOf(manifest) ? [manifest] : membersOf(tree, manifest);
  for (const each of chosen) followTargets(each, invocation, why, ledger, folder);
}

/** Marks the targets that an ordinary build leaves out, and what a program that is run reads. */
function followTargets(
  manifest: Document,
  { words, flags, passed }: Invocation,
  why: Why,
  ledger: Ledger,
  cwd: string,
): void {
  const { tree } = ledger;
  const runs = words[0] === "run" || words[0] === "r";
  const asked = (kind: TargetKind, plural: string): boolean =>
    [`--${kind}`, `--${plural}`, "--all-targets"].some((flag) => flags.has(flag));
  const kinds = (["example", "test", "bench"] as const).filter((kind) =>
    asked(kind, kind === "bench" ? "benches" : `${kind}s`),
  );
  if (kinds.length === 0 && !runs) return;

  const settings = settingsOf(tree, manifest);
  const roots = (kinds.length > 0 ? kinds : (["bin"] as const)).flatMap((kind) => {
    const files = targetFiles(tree, manifest, kind);
    const wanted = files.filter((file) =>
      flags.get(`--${kind}`)?.some((name) => file.endsWith(`/${name}.rs`) || file.endsWith(`/${name}/main.rs`)),
    );
    return wanted.length > 0 && !(kind in (manifest.table ?? {})) ? wanted : files;
  });
  const own = sourcesOf(roots, settings, why, ledger);
  if (kinds.length > 0) buildWithDependencies(developmentCrates(tree, manifest), why, ledger);
  if (!runs) return;
  const libraries = [
    sourcesOf(targetFiles(tree, manifest, "lib"), settings, why, ledger),
    ...librariesOf(manifest, "dependencies", why, ledger),
  ];
  const effects = runProgram({ ...settings, own, libraries, cwd, why }, ledger);
  effects.escape({ texts: [...words.slice(1), ...passed] }, why);
  effects.markAll();
}

function withoutAlias(args: readonly string[], cwd: string, { tree }: Ledger): readonly string[] {
  const aliases = configsOf(tree, cwd).map(({ table }) => tableAt(table, "alias"));
  let expanded = args.filter((arg) => !arg.startsWith("+"));
  for (let depth = 0; depth < 8; depth++) {
    const [verb = "", ...rest] = expanded;
    const alias = aliases.find((table) => Object.hasOwn(table, verb))?.[verb];
    if (alias === undefined || /^(build|install|run)$/.test(verb)) break;
    expanded = [...(typeof alias === "string" ? alias.trim().split(/\s+/) : stringsOf(alias)), ...rest];
  }
  return expanded;
}

function parseArguments(args: readonly string[]): Invocation {
  const words: string[] = [];
  const flags = new Map<string, string[]>();
  let at = 0;
  for (; at < args.length && args[at] !== "--"; at++) {
    const arg = args[at] as string;
    const [, name, value] = /^(--[\w-]+|-\w)=?(.+)?/s.exec(arg) ?? [];
    if (name === undefined) words.push(arg);
    else remember(flags, name, () => []).push(value ?? (TAKES_VALUE.test(name) ? args[++at] : undefined) ?? "");
  }
  return { words, flags, passed: args.slice(at + 1) };
}
