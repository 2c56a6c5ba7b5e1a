import { relativeTo } from "../../../artifact/paths.js";
import { startCall } from "../../commands/index.js";
import { CHECKOUT_SCRIPTS, PACK_SCRIPTS, runScript } from "../../commands/package-scripts.js";
import type { Ledger } from "../../effects/ledger.js";
import { doubt } from "../../effects/site.js";
import { type PackageJson, readPackage } from "../../languages/javascript/package-json.js";
import { workspaceMembers } from "../../languages/javascript/workspaces.js";
import type { Call } from "../../languages/shell/call.js";
import { BUILDERS } from "../../tools/builders.js";
import { isCheck } from "../../tools/checks.js";
import { whyAside } from "../../tree/side-folders.js";
import { type Output, unwritten } from "./outputs.js";
import { packedAmong } from "./pack.js";

const BUILDS = /^(build|compile|bundle|transpile|dist\b|make\b)|[:_.-](build|compile|bundle)$/i;
/** These often only refresh files that are committed, or wrap the other scripts. */
const MAY_BUILD = /^(release|publish|package|pack|(pre)?version)\b|\b(generate|gen|codegen|copy)\b/i;
const OTHER_WORK =
  /(^|[:_.-])(docs?|examples?|demos?|(web)?site|storybook|playground|docker|watch|dev|clean|serve|start|format|fmt)([:_.-]|$)/i;

/** Follows the scripts that run when the package in a folder is installed. */
export function followLifecycle(root: string, ledger: Ledger): void {
  const manifest = readPackage(ledger.tree, root);
  if (manifest) runAll(manifest, CHECKOUT_SCRIPTS, callIn(manifest, ledger));
}

/**
 * Follows the scripts that install, build and pack a package, and gives the paths that they write.
 * `outputs` are the packed paths that may be built. With `counts`, the scripts are
 * followed for another package's sake, and only those of the packages that it accepts.
 */
export function followScripts(
  manifest: PackageJson,
  outputs: readonly Output[],
  ledger: Ledger,
  counts?: (root: string) => boolean,
): ReadonlySet<string> {
  const packed = outputs.map(({ path }) => relativeTo(manifest.root, path).split("/")[0]);
  const call = callIn(manifest, ledger);
  if (counts) call.session.skips = (script, root) => isCheck(script) || !counts(root);
  else call.session.packs = (places) => packedAmong(manifest, places, ledger.tree);
  runAll(manifest, [...CHECKOUT_SCRIPTS, ...PACK_SCRIPTS, "build"], call);
  // An install from Git installs the whole workspace first, so it runs the hooks of every member.
  for (const member of counts ? [] : (workspaceMembers(ledger.tree, manifest.root) ?? []))
    ledger
      .doubtful()
      .rootedAt(member.root)
      .share(["hooks"], call.why, (inner) => followLifecycle(member.root, inner));

  // The rest runs on the publisher's machine only, where checks and samples add nothing to the package.
  const fillsPackage = (script: string): boolean => {
    const words =
      manifest.scripts
        .get(script)
        ?.replace(/\b(run|yarn|pnpm) \S+/g, "")
        .split(/[\s="']+/) ?? [];
    return words.some((word) => packed.includes(word.replace(/^\.\//, "").split("/")[0] as string));
  };
  const isAside = (root: string): boolean =>
    root !== manifest.root && whyAside(ledger.folders, root, true) !== undefined;
  call.session.skips ??= (script, root) => isCheck(script) || isAside(root);
  runAll(manifest, ["prepublishOnly"], call);
  const builds = manifest.scripts.has("build") || call.session.outputs.size > 0;
  const startsBuilder = (script: string): boolean =>
    !OTHER_WORK.test(script) &&
    (manifest.scripts.get(script) ?? "").split(" ").some((word) => word === "tsc" || BUILDERS.has(word));
  const others = [...manifest.scripts.keys()].filter((script) => {
    if (/^(pre|post)/.test(script) && manifest.scripts.has(script.replace(/^(pre|post)/, ""))) return false;
    if (OTHER_WORK.test(script)) return /build|copy|^docs?$/i.test(script) && fillsPackage(script);
    return BUILDS.test(script) || (MAY_BUILD.test(script) && fillsPackage(script));
  });
  // Beside a build, such a script can only add to the package, so an unknown tool in it keeps to what it is handed.
  const isBuilt = call.session.outputs.size > 0 && unwritten(outputs, call.session.outputs).length === 0;
  const beside = { ...call, ledger: isBuilt ? ledger.atRuntime() : ledger };
  runAll(manifest, others, builds ? doubt(beside) : call);
  // With no build under a usual name, any script that starts a builder may be it.
  if (call.session.outputs.size === 0)
    runAll(manifest, [...manifest.scripts.keys()].filter(startsBuilder), doubt(call));
  return call.session.outputs;
}

function callIn({ root, step }: PackageJson, ledger: Ledger): Call {
  return startCall({ ledger, cwd: root, why: step("scripts") });
}

function runAll(manifest: PackageJson, scripts: readonly string[], call: Call): void {
  for (const script of scripts) runScript(manifest, script, [], call, true);
}
