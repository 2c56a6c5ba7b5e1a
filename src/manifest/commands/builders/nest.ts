import { childOf } from "../../../artifact/paths.js";
import { locate } from "../../effects/locate.js";
import { doubt, followConfiguration, reach, reachAnything } from "../../effects/site.js";
import { reachModule } from "../../languages/javascript/reach-module.js";
import { type Call, runProgram, writesAnywhere } from "../../languages/shell/call.js";
import { argumentsOf } from "../../tools/table.js";
import { type JsonObject, objectOf, readJsonc, stringsIn } from "../../tree/jsonc.js";

const CONFIGS = ["nest-cli.json", ".nestcli.json", ".nest-cli.json", "nest.json"];

/** `nest build` compiles a project with tsc, SWC or a bundler, and copies its assets. */
export function buildWithNest(args: readonly string[], call: Call, name: string): void {
  const { tree, root } = call.ledger;
  const { values, has } = argumentsOf(name, args);
  const given = values("-c --config");
  const files = (given.length > 0 ? given : CONFIGS).flatMap((value) => locate(tree, value, call.cwd, root).paths);
  const overrides = {
    tsconfigs: values("-p --path"),
    builders: [...values("-b --builder"), ...(has("--webpack") ? ["webpack"] : [])],
    bundlerConfigs: values("--webpackPath --rspackPath"),
  };
  if (files.length === 0) buildProject({}, overrides, call);
  for (const file of files) {
    call.ledger.installed(file, call.why);
    const inner = { ...call, why: { rule: "nest build", file, from: call.why } };
    const config = readJsonc(tree, file);
    if (!config || config.language === "js") reachAnything(inner, `${file} is not understood`);
    buildProject(config ?? {}, overrides, inner);
    for (const project of Object.values(objectOf(config?.projects)).map(objectOf)) {
      const compilerOptions = { ...objectOf(config?.compilerOptions), ...objectOf(project.compilerOptions) };
      buildProject({ ...config, ...project, compilerOptions }, overrides, doubt(inner));
    }
  }
  writesAnywhere(call);
}

type Overrides = Readonly<Record<"tsconfigs" | "builders" | "bundlerConfigs", readonly string[]>>;

function buildProject(project: JsonObject, overrides: Overrides, call: Call): void {
  const { tree, root } = call.ledger;
  const options = objectOf(project.compilerOptions);
  const builder = objectOf(options.builder);
  const settings = objectOf(builder.options);
  const builders = [
    ...overrides.builders,
    ...stringsIn([builder.type ?? options.builder, options.webpack ? "webpack" : []]),
  ];
  const bundlers = builders.filter((name) => /^(webpack|rspack)$/.test(name));
  const [sources = "src"] = stringsIn(project.sourceRoot);

  const usual = tree.kind(childOf(call.cwd, "tsconfig.build.json")) ? "tsconfig.build.json" : "tsconfig.json";
  const named = stringsIn([
    overrides.tsconfigs,
    options.tsConfigPath,
    builder.type === "tsc" ? settings.configPath : [],
  ]);
  for (const path of named.length > 0 ? named : [usual]) runProgram(["tsc", "--noEmit", "false", "-p", path], call);

  for (const asset of Array.isArray(options.assets) ? options.assets : [])
    for (const pattern of stringsIn(objectOf(asset).include ?? asset)) reach(`${sources}/${pattern}`, "read", call);
  for (const plugin of Array.isArray(options.plugins) ? options.plugins : [])
    for (const name of stringsIn(objectOf(plugin).name ?? plugin)) reachModule(name, call.cwd, "run", call);

  if (builders.includes("swc"))
    for (const value of stringsIn([sources, ".swcrc", settings.swcrcPath, settings.filenames]))
      reach(value, "compile", doubt(call));
  for (const bundler of bundlers) {
    reachModule(`./${sources}/${stringsIn(project.entryFile)[0] ?? "main"}`, call.cwd, "compile", call);
    const configs = stringsIn([
      overrides.bundlerConfigs,
      options.webpackConfigPath,
      settings.configPath,
      `${bundler}.config.js`,
    ]);
    for (const path of configs.flatMap((value) => locate(tree, value, call.cwd, root).paths))
      followConfiguration(path, call);
  }
}
