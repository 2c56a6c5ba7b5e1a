import { joinPath, ROOT } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { absolute } from "../../effects/text.js";
import { isCheck } from "../../tools/checks.js";
import { Unreadable } from "../../tree/budget.js";
import { textOf } from "../../tree/json.js";
import { type JsonObject, objectOf, stringsIn } from "../../tree/jsonc.js";
import { lineWith } from "../../tree/lines.js";
import { readYaml } from "../../tree/yaml.js";
import { followSteps } from "../handed-out.js";
import { pathsInText, takePaths } from "../named-paths.js";

/** A command or an action that attaches files to a release. One that only writes its notes is none. */
export const ATTACHES_FILES =
  /\bgh release upload\b|\bgh release create\b(?:\\\n|.){0,999}?(?:\*|\bdist\/|\.(?:t?gz|zip|xz|exe|mcpb|dxt|jar|deb|dmg|sh)\b|\[@\])|uses: *["']?[\w-]+\/(?:goreleaser-action|upload-release|upload-rust-binary|go-release-action)|uses: *["']?[\w-]+\/(?:action-gh-release|release-action|action-automatic-releases)[\s\S]{0,999}?\n *(?:files|artifacts):/;
const FILE_INPUTS = /^(?:files?|path|include|assets?|artifacts|asset_path|extra_files|script-name|spec|directory)$/;
const UPLOADS = /upload|release|zip|archive|pyinstaller|nuitka/i;

/** Follows the jobs that attach files to a release, and those that hand them files. */
export function followWorkflow(file: string, ledger: Ledger): void {
  const { tree } = ledger;
  const text = tree.textIfAny(file);
  const workflow = objectOf(readYaml(text));
  if (workflow.jobs === undefined) throw new Unreadable(`${file} cannot be parsed`);
  const files = new Set([file]);
  for (const [name, job] of Object.entries(objectOf(workflow.jobs)).map(
    ([key, each]) => [key, objectOf(each)] as const,
  )) {
    const called = joinPath(ROOT, textOf(job.uses) ?? "/");
    if (called !== undefined && tree.indexOf(called) >= 0 && !isCheck(called)) files.add(called);
    const all = stringsIn(job).join("\n");
    const isOwn = /gh release|release[\w-]*@/.test(all) || /upload-rust-binary/.test(all);
    if (!isOwn && (!all.includes("upload-artifact") || isCheck(name))) continue;
    for (const step of [job.steps].flat().map(objectOf)) followStep(step, [workflow, job, step], file, ledger);
  }
  for (const called of files)
    if (ledger.firstTime("workflow", called) && called !== file) followWorkflow(called, ledger);
}

function followStep(step: JsonObject, scopes: readonly JsonObject[], file: string, ledger: Ledger): void {
  const { tree } = ledger;
  const run = textOf(step.run);
  const uses = textOf(step.uses) ?? "";
  const why = {
    rule: "makes a release's files",
    file,
    line: lineWith(tree.textIfAny(file), run?.split("\n")[0] ?? uses),
  };
  const variables = new Map([["GITHUB_WORKSPACE", [absolute(ROOT)]]]);
  for (const scope of scopes)
    for (const [name, value] of Object.entries(objectOf(scope.env)))
      if (!String(value).includes("${{")) variables.set(name, [String(value)]);
  const matrix = objectOf(objectOf(scopes[1]?.strategy).matrix);
  const filledIn = (text: string): string =>
    text
      .replace(/\$\{\{ *github\.workspace *\}\}/g, absolute(ROOT))
      .replace(/\$\{\{ *env\.(\w+) *\}\}/g, (all, name: string) => variables.get(name)?.[0] ?? all);
  const folders = scopes.map((scope) => (scope === step ? step : objectOf(objectOf(scope.defaults).run)));
  const folder = folders.map((each) => textOf(each["working-directory"])).findLast(Boolean) ?? ROOT;
  const cwd = joinPath(ROOT, folder.includes("${{") ? ROOT : folder) ?? ROOT;

  const inputs = Object.entries(objectOf(step.with)).filter(([key]) => FILE_INPUTS.test(key) && UPLOADS.test(uses));
  const named = [...stringsIn(inputs.map(([, value]) => value)), uses.startsWith("./") ? uses : ""];
  if (run?.includes("matrix.")) named.push(...stringsIn(matrix));
  // PowerShell is not read, and a tool that is not known may be handed a path in any form.
  const isPowerShell = /^(?:pwsh|powershell)/.test(folders.map((each) => textOf(each.shell)).findLast(Boolean) ?? "");
  if (run && (isPowerShell || /Compress-Archive|Copy-Item|pyinstaller|nuitka/i.test(run))) named.push(run);
  takePaths(pathsInText(tree, filledIn(named.join("\n")), [...new Set([cwd, ROOT])]), why, ledger);
  if (inputs.some(([, value]) => /^(?:\.\/?|\*+(?:\/\*)?)$/m.test(String(value)))) ledger.unknown(ROOT, why);
  if (run === undefined) return;
  if (/\bgit archive\b/.test(run)) ledger.unknown(ROOT, { ...why, rule: "releases an archive of the sources" });
  if (isPowerShell && /-(?:Literal)?Path +["']?(?:\.|\.?[\\/]?\*)["']?\s/.test(run)) ledger.unknown(cwd, why);
  if (isPowerShell) return;
  const lines = filledIn(run).replace(/^[ \t]*(?:go|cargo|make) (?:test|vet|lint|check|nextest)\b[^\n&;\\]*$/gm, "");
  followSteps(lines, why, { ledger: ledger.launched(), cwd, variables: [...variables] });
}
