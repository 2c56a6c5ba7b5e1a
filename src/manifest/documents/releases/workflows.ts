import { joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { matchGlob } from "../../effects/locate.js";
import { absolute, combine, SUPPLIED } from "../../effects/text.js";
import { readYaml } from "../../languages/javascript/workspaces.js";
import { closureOf } from "../../routes/dependencies.js";
import { quoteWords } from "../../tools/arguments.js";
import { Unreadable } from "../../tree/budget.js";
import { textOf } from "../../tree/json.js";
import { type JsonObject, objectOf, stringsIn } from "../../tree/jsonc.js";
import { lineWith } from "../../tree/lines.js";
import { repositoryOf } from "../../tree/repository.js";
import type { Tree } from "../../tree/tree.js";
import { MAY_PACK, NAMES_PACKER } from "./packers.js";
import type { Pipeline, ReleaseStep } from "./pipeline.js";
import { OWN_FOLDER } from "./release-tools.js";

type Input = (name: string, otherwise?: string) => string;

/** The shell lines that well-known actions stand for. Any other action is a tool that is handed its inputs. */
const ACTIONS: readonly (readonly [uses: RegExp, line: (input: Input) => string])[] = [
  [/^changesets\/action/, (input) => `cd ${input("cwd", ".")}\n${input("version")}\n${input("publish")}`],
  [/npm-publish/, (input) => `npm publish ${input("package").replace(/package\.json$/, "")}`],
  [/bake-action/, (input) => `docker buildx bake ${input("push", "false") === "false" ? "" : "--push"}`],
  [/chart-releaser/, (input) => `helm package ${input("charts_dir", "charts")}/*; helm push`],
  [/goreleaser-action/, (input) => `goreleaser ${input("args", "release")}`],
  [
    /action-gh-release|release-action|upload-release/,
    (input) =>
      `gh release upload tag ${["files", "artifacts", "file", "asset_path"].map((name) => input(name).replace(/[,\n]/g, " ")).join(" ")}`,
  ],
  [/semantic-release/, () => "semantic-release"],
  [/pypi-publish/, () => "twine upload"],
  [/build-and-inspect-python/, (input) => `uv build ${input("path")}`],
  [/cibuildwheel/, (input) => `cibuildwheel ${input("package-dir")}`],
  [/github-script/, (input) => quoteWords(["node", "-e", `(async () => {${input("script")}\n})()`])],
  [/maturin-action/, (input) => `cd ${input("working-directory", ".")}; maturin ${input("command", "build")}`],
  [/release-plz|publish-crates/, () => "release-plz release"],
  [
    /build-push-action/,
    (input) =>
      [
        `docker build ${input("context", ".")} ${input("push", "false") === "false" ? "" : "--push"}`,
        ...["file", "target"].flatMap((flag) => (input(flag) ? `--${flag} ${input(flag)}` : [])),
        ...(input("tags").match(/[^,\n]+/g) ?? []).map((tag) => `--tag "${tag.trim()}"`),
      ].join(" "),
  ],
  [/checkout|setup|cache|login|metadata|download|harden|attest|lint|codecov|toolchain|install|filter/i, () => ""],
];
const EXPRESSION = /\$\{\{\s*(.*?)\s*\}\}/gs;
/** Workflows are long, so only those with a packer, a task for releases or the means to publish are read. */
const LEADS_TO_PACKER =
  /changesets\/|release-plz|maturin-action|build-and-inspect|NPM_TOKEN|NODE_AUTH|PYPI|CARGO_REGISTRY|id-token|\b(?:run|make|just|yarn|pnpm|bun) [\w:-]{0,40}(?:release|deploy)|(?:release|deploy)[\w-]{0,40}\.(?:sh|[cm]?[jt]s|py)\b/;
const LOCAL = /\buses"?: ?["']?\.\/([\w./-]+)/g;
const TAKES_FILES = /download-artifact|run download|\/cache[/@]/;
const TAKES_OTHER_RUN = /"run[-_]id"|action-download-artifact|run download/;
const KEEPS_FILES = /upload-artifact|\/cache[/@]/;
const COMMAND_INPUT = /^(?:run|before-script-linux)$|(?:command|cmd|[-_]script)$/;
/** cibuildwheel takes its hooks from the environment too. */
const HOOK_VARIABLE = /^CIBW_BEFORE_(?:ALL|BUILD)/;
const MAX_NESTING = 4;

interface Scope {
  readonly tree: Tree;
  readonly file: string;
  /** The folders of the tree's packages, which a computed folder may stand for. */
  readonly roots: readonly string[];
  readonly variables: ReadonlyMap<string, readonly string[]>;
  readonly folder?: unknown;
  readonly depth: number;
}

/** The jobs of a GitHub workflow that may pack something, each after the jobs whose files it takes. */
export function workflowPipelines(tree: Tree, file: string, roots: readonly string[]): Pipeline[] {
  const scope = { tree, file, roots, variables: new Map([["GITHUB_WORKSPACE", [absolute(ROOT)]]]), depth: 0 };
  const sign = MAY_PACK.test(file) ? /./ : new RegExp(`${NAMES_PACKER.source}|${LEADS_TO_PACKER.source}`);
  const jobs = sign.test(tree.textIfAny(file)) ? objectOf(settingsOf(tree, file).jobs) : {};
  const says = (name: string, pattern: RegExp): boolean =>
    [
      ...closureOf([JSON.stringify(jobs[name] ?? "")], (text) =>
        [...text.matchAll(LOCAL)].map(([, path = ""]) => tree.textIfAny(calledFile(tree, path) ?? "")),
      ),
    ].some((text) => pattern.test(text));
  return Object.keys(jobs).flatMap((name) => {
    if (!says(name, sign)) return [];
    const needed = [...closureOf([name], (each) => stringsIn(objectOf(jobs[each]).needs))].slice(1).reverse();
    const feeders = says(name, TAKES_FILES) ? needed.filter((each) => says(each, KEEPS_FILES)) : [];
    const steps: ReleaseStep[] = [...feeders, name].flatMap((each) =>
      stepsOfJob(objectOf(jobs[each]), scope).map((step) => ({ ...step, isEarlier: each !== name })),
    );
    if (says(name, TAKES_OTHER_RUN)) steps.unshift(...stepsOfOtherRuns(scope));
    return { steps, job: { uploads: says(name, /upload|gh release|-release/) } };
  });
}

/** GitLab hands a job the files of all earlier stages, so the jobs that keep files come before each. */
export function gitlabPipelines(tree: Tree, file: string): Pipeline[] {
  const includedBy = (each: string): string[] =>
    stringsIn(settingsOf(tree, each).include).flatMap((path) =>
      matchGlob(tree, path.replace(/^\.?\//, ""), { from: ROOT }),
    );
  const files = [...closureOf([file], includedBy)].reverse();
  const settings: JsonObject = Object.assign({}, ...files.map((each) => settingsOf(tree, each)));
  const jobs = Object.values(settings).map(objectOf);
  const stepsOf = (job: JsonObject): ReleaseStep[] => {
    const parts = [
      settings,
      objectOf(settings.default),
      ...stringsIn(job.extends).map((name) => objectOf(settings[name])),
      job,
    ];
    const lines = ["before_script", "script"].flatMap((key) =>
      parts.flatMap((part) => [part[key]].flat(9).flatMap((line) => textOf(line) ?? [])),
    );
    const why = {
      rule: "release step",
      file,
      line: lineWith(tree.textIfAny(file), stringsIn(job.script)[0] ?? "script"),
    };
    const variables = new Map([
      ["CI_PROJECT_DIR", [absolute(ROOT)]],
      ...parts.flatMap((part) => valuesOf("", part.variables)),
    ]);
    return [{ line: lines.join("\n"), folders: [ROOT], variables, why }];
  };
  const feeders = jobs.filter((job) => objectOf(job.artifacts).paths);
  return jobs
    .filter((job) => MAY_PACK.test(JSON.stringify(job)))
    .map((job) => ({ steps: [...new Set([...feeders, job])].flatMap(stepsOf), job: { uploads: false } }));
}

/** A file that names a packer must not pass for an empty one. */
function settingsOf(tree: Tree, file: string): JsonObject {
  const settings = readYaml(tree, file);
  if (!settings && NAMES_PACKER.test(tree.textIfAny(file))) throw new Unreadable(`${file} cannot be parsed`);
  return settings ?? {};
}

/** The jobs that keep files in the workflows that this one names, for a job that takes those of another run. */
function stepsOfOtherRuns(scope: Scope): ReleaseStep[] {
  const { tree } = scope;
  const own = settingsOf(tree, scope.file);
  const words = stringsIn([own.on, own.jobs]);
  return tree.children(parentOf(scope.file)).flatMap((file) => {
    const { name, jobs } =
      (file !== scope.file && KEEPS_FILES.test(tree.textIfAny(file)) && readYaml(tree, file)) || {};
    if (!words.some((word) => word === name || word.includes(nameOf(file)))) return [];
    return Object.values(objectOf(jobs))
      .filter((job) => KEEPS_FILES.test(JSON.stringify(job)))
      .flatMap((job) => stepsOfJob(objectOf(job), { ...scope, file }))
      .map((step) => ({ ...step, isEarlier: true }));
  });
}

/** A job that checks the tree out into a folder spells every path with it. */
function withoutCheckoutFolder(job: JsonObject): JsonObject {
  const checkout = [job.steps]
    .flat()
    .map(objectOf)
    .find((step) => /^actions\/checkout/.test(textOf(step.uses) ?? "") && !objectOf(step.with).repository);
  const [, folder] = /^(?:\.\/)?([\w-]+)\/?$/.exec(textOf(objectOf(checkout?.with).path) ?? "") ?? [];
  if (folder === undefined) return job;
  const prefix = new RegExp(
    `(?<=(?:[\\s"'=]|\\\\n)(?:\\./)?|(?:WORKSPACE|workspace ?\\})\\}?/)${folder}(?=/)|(?<=(?:cd |directory":")(?:\\./)?)${folder}(?![\\w.-])`,
    "g",
  );
  return JSON.parse(JSON.stringify(job).replace(prefix, "."));
}

function stepsOfJob(written: JsonObject, outer: Scope): ReleaseStep[] {
  const job = withoutCheckoutFolder(written);
  const workflow = readYaml(outer.tree, outer.file) ?? {};
  const matrix = objectOf(objectOf(job.strategy).matrix);
  const rows = [matrix, ...[matrix.include].flat()].flatMap((row) => valuesOf("matrix_", row));
  const columns = rows.map(
    ([name]): Variable => [name, rows.flatMap(([other, values]) => (other === name ? values : []))],
  );
  const folder = [job, workflow]
    .map((each) => objectOf(objectOf(each.defaults).run)["working-directory"])
    .find(Boolean);
  const scope = withVariables({ ...outer, folder }, [
    ...Object.values(objectOf(workflow.on)).flatMap((event) => defaultsOf(objectOf(event).inputs, outer)),
    ...columns,
    ...valuesOf("", workflow.env),
    ...valuesOf("", job.env),
  ]);
  const steps = [job.uses ? job : job.steps].flat().map(objectOf);
  const hooks = [workflow, job, ...steps]
    .flatMap(({ env }) => valuesOf("", env))
    .flatMap(([name, lines]) => (HOOK_VARIABLE.test(name) ? lines : []))
    .map((line) => ({ run: line.replace(OWN_FOLDER, ".") }));
  return [...hooks, ...steps].flatMap((step) => stepsOf(step, scope));
}

function stepsOf(step: JsonObject, outer: Scope): ReleaseStep[] {
  const scope = withVariables(outer, valuesOf("", step.env));
  const { tree, file, variables, depth } = scope;
  tree.spend(100);
  const uses = textOf(step.uses);
  const inputs = objectOf(step.with);
  const local = uses !== undefined && depth < MAX_NESTING ? pathOfOwn(tree, uses) : undefined;
  const called = local && calledFile(tree, local);
  const written = textOf(step.run) ?? uses ?? "";
  const why = { rule: "release step", file, line: lineWith(tree.textIfAny(file), written.trim().split("\n")[0] ?? "") };
  if (called) {
    const { jobs, runs, inputs: declared } = readYaml(tree, called) ?? {};
    const { steps, main } = objectOf(runs);
    const inner = withVariables({ ...scope, file: called, folder: undefined, depth: depth + 1 }, [
      ...defaultsOf(declared, scope),
      ...valuesOf("inputs_", inputs),
      ["GITHUB_ACTION_PATH", [absolute(parentOf(called))]],
    ]);
    return [
      ...Object.values(objectOf(jobs)).flatMap((job) => stepsOfJob(objectOf(job), inner)),
      ...[steps ?? []].flat().flatMap((each) => stepsOf(objectOf(each), inner)),
      ...stringsIn(main).map((path) => ({ line: quoteWords(["node", `${local}/${path}`]), folders: [ROOT], why })),
    ];
  }
  if (uses === undefined) {
    const interpreter = /^(python|node)/.exec(textOf(step.shell) ?? "")?.[1];
    const line = interpreter
      ? quoteWords([interpreter, interpreter === "node" ? "-e" : "-c", written])
      : asShell(written);
    return [
      { line, folders: foldersOf(textOf(step["working-directory"] ?? scope.folder) ?? ".", scope), variables, why },
    ];
  }
  const input: Input = (name, otherwise = "") => asShell(String(inputs[name] ?? otherwise));
  const handed = stringsIn(inputs).flatMap((value) =>
    value.split("\n").flatMap((line) => expand(line.trim(), variables)),
  );
  const line = ACTIONS.find(([pattern]) => pattern.test(uses))?.[1](input) ?? quoteWords(["action", "--", ...handed]);
  // Many actions only wrap a command, to retry it or to run it on another system.
  const commands = Object.keys(inputs).flatMap((name) => (COMMAND_INPUT.test(name) ? input(name) : []));
  // Another repository's workflow that takes a command and is named for releases will pack the result.
  const packers =
    commands.length > 0 && /(?:release|publish)[\w-]*\.ya?ml@/.test(uses) ? ["npm publish", "uv publish"] : [];
  return [...commands, line, ...packers].map((each) => ({ line: each, folders: [ROOT], variables, why }));
}

/** A workflow can also name the tree's own actions as anyone else would. */
function pathOfOwn(tree: Tree, uses: string): string | undefined {
  if (uses.startsWith("./")) return joinPath(ROOT, uses);
  const [, owner = "", name = "", path] = /^([\w-]+)\/([\w.-]+)\/(\.github\/[^@]+)@/.exec(uses) ?? [];
  return path && repositoryOf(tree).kinshipOf(owner, name) === "own" ? path : undefined;
}

/** The file of a reusable workflow or an action of the tree. */
function calledFile(tree: Tree, path: string): string | undefined {
  return [".", "action.yml", "action.yaml"]
    .flatMap((name) => joinPath(ROOT, `${path}/${name}`) ?? [])
    .find((file) => tree.kind(file) === "file");
}

type Variable = readonly [name: string, values: readonly string[]];

function valuesOf(prefix: string, table: unknown): Variable[] {
  return Object.entries(objectOf(table)).map(([name, value]) => [variableFor(prefix + name), stringsIn(value)]);
}

/** Whoever starts it may give an input any other value. */
function defaultsOf(inputs: unknown, { variables }: Scope): Variable[] {
  return Object.entries(objectOf(inputs)).flatMap(([input, each]): Variable[] => {
    const name = variableFor(`inputs.${input}`);
    const values = stringsIn([objectOf(each).default, objectOf(each).options]).filter(Boolean);
    return values.length === 0 || variables.has(name) ? [] : [[name, [...values, SUPPLIED]]];
  });
}

function withVariables(scope: Scope, added: readonly Variable[]): Scope {
  const variables = new Map(scope.variables);
  for (const [name, values] of added)
    variables.set(name, values.length > 0 ? values.flatMap((value) => expand(value, variables)) : [SUPPLIED]);
  return { ...scope, variables };
}

function variableFor(expression: string): string {
  return /^github\.(?:workspace|action_path)$/.test(expression)
    ? expression.toUpperCase().replace(".", "_")
    : expression.replace(/^env\.|^github\.event\.(?=inputs)/, "").replace(/^\d|\W/g, "_");
}

function asShell(text: string): string {
  return text.replace(EXPRESSION, (_, expression) => `\${${variableFor(expression) || "_"}}`);
}

function expand(text: string, variables: Scope["variables"]): string[] {
  return combine(
    text
      .split(EXPRESSION)
      .map((part, index) => (index % 2 === 0 ? [part] : (variables.get(variableFor(part)) ?? [SUPPLIED]))),
  );
}

function foldersOf(written: string, { variables, roots }: Scope): string[] {
  return expand(written, variables).flatMap((value) => {
    const [start = "", ...rest] = value
      .replace(absolute(ROOT), ".")
      .replace(/^\.\/|\/$/g, "")
      .split(SUPPLIED);
    if (rest.length === 0) return joinPath(ROOT, start) ?? [];
    const fitting = roots.filter((root) => root.startsWith(start) && root.endsWith(rest.at(-1) ?? ""));
    return fitting.length > 0 ? fitting : ROOT;
  });
}
