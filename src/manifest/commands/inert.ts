import { childOf, nameOf } from "../../artifact/paths.js";
import { because, doubt, noteWrite, reach, reachAnything, reachPath, WEB_SOURCE } from "../effects/site.js";
import { SUPPLIED } from "../effects/text.js";
import { packagesAround } from "../languages/javascript/package-json.js";
import { isInstalledCopy } from "../languages/javascript/workspaces.js";
import { type Call, named, type Tool, writes, writesText } from "../languages/shell/call.js";
import { foldersNamed } from "../languages/shell/state.js";
import { noteFiltered, writesContent } from "../languages/shell/written-code.js";
import { parseArguments } from "../tools/arguments.js";
import { objectOf, stringsIn } from "../tree/jsonc.js";
import { mayReachArguments, runUnknownTool } from "./programs.js";

/** Commands that neither deliver nor run a file of the tree, and print no path. */
const SILENT = `: [ true false test exit return break continue local declare typeset readonly unset let wait sleep umask
  ulimit shopt alias unalias hash kill clear tput stty sync mkdir mkdirp make-dir rmdir chmod chown chgrp strip ranlib
  ldconfig codesign xattr useradd adduser groupadd addgroup usermod update-ca-certificates update-alternatives locale-gen
  is-ci only-allow not-in-publish in-publish not-in-install in-install safe-publish-latest pinst check-node-version
  opencollective opencollective-postinstall prebuild-install cmp`;

/** Commands that only fetch from elsewhere or report on the machine. */
const SYSTEM = `uname arch date id whoami hostname nproc getconf sysctl sw_vers lsb_release ldd seq expr tty printenv ps df
  du stat file wc shasum sha1sum sha256sum sha512sum md5sum pkg-config apt apt-get apk yum dnf microdnf zypper pacman brew
  dpkg rustup corepack nvm playwright puppeteer gpg`;

/** They read sources, but nothing that they read is delivered or run, except their own configuration. */
const CHECKERS = `eslint biome oxlint oxfmt xo standard ts-standard tslint jshint stylelint markdownlint
  markdownlint-cli2 cspell dprint publint attw knip depcheck madge tsd size-limit bundlesize sort-package-json syncpack
  manypkg sherif eclint editorconfig-checker lockfile-lint svelte-check shellcheck shfmt ruff black flake8 mypy gofmt
  rustfmt husky lefthook simple-git-hooks pre-commit lint-staged commitlint changeset auto-changelog ts-patch twine`;

/** They act on the machine, and take nothing from the tree but what they are handed. */
const TAKE_ARGUMENTS = `systemctl launchctl service open xdg-open defaults pgrep pkill killall lsof claude codex gemini code
  cursor genversion`;

const TEST_RUNNERS = "jest vitest mocha ava tap tape uvu jasmine karma borp pytest";

export function inertTools(): [string, Tool][] {
  return [
    ...named(SILENT, () => []),
    ...named(SYSTEM, reportsOnMachine),
    ...named(CHECKERS, (_, call, name) => mayLoadConfiguration(name, "read", call)),
    ...named("prettier diff", mayPrintFiles),
    ...named(TAKE_ARGUMENTS, mayReachArguments),
    ...named("docker podman", runContainers),
    ...named("mcpb dxt", packBundle),
    ...named(TEST_RUNNERS, runTests),
    ...named("rm unlink rimraf del del-cli premove trash", remove),
    ...named("touch tee", create),
    ...named("curl wget", download),
    ["patch-package", patchPackage],
    ["npmignore", writeIgnoreFile],
  ];
}

/** Marks files such as `eslint.config.js` and `.mocharc.yml`. */
export function mayLoadConfiguration(tool: string, use: "read" | "run", call: Call): void {
  for (const path of call.ledger.tree.children(call.cwd)) {
    const name = nameOf(path);
    if (![`${tool}.conf`, `.${tool}rc`].some((start) => name.startsWith(start))) continue;
    reachPath(path, use === "run" || WEB_SOURCE.test(path) ? "compile" : "read", doubt(call));
  }
}

export function isTestFile(path: string, { ledger: { folders } }: Call): boolean {
  return (
    /(^|[/._-])(tests?|specs?)[._-]/.test(path) || path.split("/").some((segment) => folders.tests.includes(segment))
  );
}

/** A test runner that an install starts runs the tests. */
export function runTests(args: readonly string[], call: Call, name: string): void {
  if (call.session.skips?.("test", call.cwd)) return;
  const { tree } = call.ledger;
  const site = doubt(because(call, `${call.why.rule} runs the tests`));
  for (const path of tree.filesUnder(call.cwd))
    if (isTestFile(path, call) && !isInstalledCopy(path)) reachPath(path, "run", site);
  mayLoadConfiguration(name, "run", call);
  mayReachArguments(args, call);
}

/** What they print only counts once it is written to a file. */
function mayPrintFiles(args: readonly string[], call: Call, name: string): void {
  const { operands, has } = parseArguments(args);
  mayLoadConfiguration(name, "read", call);
  if (name === "diff" || !has("--write -w --check -c --list-different -l")) noteFiltered(operands, call);
}

function reportsOnMachine(args: readonly string[], call: Call, name: string): string[] {
  if (name === "playwright" && args[0] === "test") runTests(args.slice(1), call, name);
  for (const word of args) if (/\.(deb|rpm|apk)$/.test(word)) reach(word, "read", call);
  return [SUPPLIED];
}

function remove(args: readonly string[], call: Call): string[] {
  for (const value of parseArguments(args).operands) noteWrite(value, call);
  return [];
}

function create(args: readonly string[], call: Call): readonly string[] {
  for (const value of parseArguments(args).operands) {
    writes(value, call);
    writesContent(value, call.input, call);
  }
  writesText(call.input, call);
  return call.input;
}

/** What is fetched from elsewhere is not the artifact's, even when it is piped into a shell. */
function download(args: readonly string[], call: Call): string[] {
  for (const value of parseArguments(args, "-o --output").values("-o --output")) writes(value, call);
  for (const word of args) if (word.startsWith("file://")) reach(word, "run", call);
  return [SUPPLIED];
}

/** A build or a compose file can take any file. */
function runContainers(args: readonly string[], call: Call, name: string): void {
  if (/^(pull|run|ps|info|version|inspect|images|start|stop|rm|logs)$/.test(args[0] ?? ""))
    mayReachArguments(args, call);
  else runUnknownTool(args, call, name);
}

/** What a bundle in the tree holds is the mcpb route's to say. Any other folder that is packed is unknown. */
function packBundle(args: readonly string[], call: Call): void {
  const [command, value = "."] = parseArguments(args, "-m --manifest").operands;
  for (const folder of command === "pack" ? foldersNamed(value, call) : []) {
    if (!call.ledger.tree.kind(childOf(folder, "manifest.json"))) reachPath(folder, "read", doubt(call));
  }
}

function patchPackage(args: readonly string[], call: Call): void {
  reach(parseArguments(args, "--patch-dir").values("--patch-dir")[0] ?? "patches", "read", call);
}

/** It writes .gitignore's rules and `publishConfig.ignore` to .npmignore, which brings files back only by negation. */
function writeIgnoreFile(_: readonly string[], call: Call): void {
  const { tree } = call.ledger;
  const [owner] = packagesAround(tree, call.cwd);
  const rules = stringsIn(objectOf(owner?.fields.publishConfig).ignore);
  const replacesOne = tree.children(call.cwd).some((path) => nameOf(path) === ".npmignore");
  if (replacesOne || rules.some((rule) => rule.startsWith("!"))) reachAnything(call, "npmignore rewrites .npmignore");
}
