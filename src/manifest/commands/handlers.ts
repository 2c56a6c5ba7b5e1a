import { mayReachArguments } from "../effects/handed.js";
import { SUPPLIED } from "../effects/text.js";
import type { Handler } from "../languages/shell/call.js";
import { BUILDERS } from "../tools/builders.js";
import type { Action } from "../tools/tool.js";
import { build } from "./builders/bundlers.js";
import { buildWithNest } from "./builders/nest.js";
import { describeWithOclif } from "./builders/oclif.js";
import { compileWithTsc } from "./builders/tsc.js";
import { documentWithTypedoc } from "./builders/typedoc.js";
import { runInContainer } from "./containers.js";
import { FILE_HANDLERS } from "./files.js";
import { runDeno, runNode, runShell } from "./interpreters.js";
import { runJust } from "./just.js";
import { runMake } from "./make.js";
import { MONOREPO_HANDLERS } from "./monorepo.js";
import { NATIVE_HANDLERS } from "./native.js";
import { executePackage, managePackages } from "./package-managers.js";
import { PATH_HANDLERS } from "./paths.js";
import { managePython, runPython, servePython } from "./python.js";
import { UPKEEP_HANDLERS } from "./upkeep.js";
import { WRAPPER_HANDLERS } from "./wrappers.js";

/** What the shell does for each action of the tool table. */
export const HANDLERS: Readonly<Record<Action, Handler>> = {
  nothing: () => [],
  reports: () => [SUPPLIED],
  ...PATH_HANDLERS,
  ...FILE_HANDLERS,
  ...UPKEEP_HANDLERS,
  ...WRAPPER_HANDLERS,
  ...MONOREPO_HANDLERS,
  ...NATIVE_HANDLERS,
  handed: mayReachArguments,
  container: runInContainer,
  shell: runShell,
  node: runNode,
  deno: runDeno,
  python: runPython,
  serve: servePython,
  pythonPackages: managePython,
  packages: managePackages,
  execute: executePackage,
  make: runMake,
  just: runJust,
  tsc: compileWithTsc,
  bundler: (args, call, name) => build(name, BUILDERS.get(name) ?? {}, args, call),
  nest: buildWithNest,
  oclif: describeWithOclif,
  typedoc: documentWithTypedoc,
};
