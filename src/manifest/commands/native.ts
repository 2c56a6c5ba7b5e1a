import { ancestorsOf, childOf } from "../../artifact/paths.js";
import { locate } from "../effects/locate.js";
import { reach } from "../effects/site.js";
import { type Call, named, type Tool, writes, writesAnywhere } from "../languages/shell/call.js";
import { buildCrate } from "../routes/cargo/build.js";
import { followCargoCommand } from "../routes/cargo/command.js";
import { followGoCommand } from "../routes/go/command.js";
import { parseArguments } from "../tools/arguments.js";
import { buildWithGyp } from "./gyp.js";
import { runProgram, runUnknownTool } from "./programs.js";

export function nativeTools(): [string, Tool][] {
  return [
    ...named("cargo cross", handOver(followCargoCommand)),
    ["go", handOver(followGoCommand)],
    ...named("napi neon wasm-pack maturin", buildRustAddon),
    ["cargo-cp-artifact", (args, call) => runProgram(args.slice(args.indexOf("--") + 1), call)],
    ...named(
      "node-gyp node-gyp-build node-gyp-build-optional-packages node-pre-gyp prebuild prebuildify",
      buildWithGyp,
    ),
    ...named("cc c++ gcc g++ clang clang++ emcc em++ rustc", compile),
  ];
}

function handOver(follow: typeof followGoCommand): Tool {
  return (args, call) => {
    follow([...args], call.why, call.ledger, call.cwd);
    writesAnywhere(call);
  };
}

function buildRustAddon(args: readonly string[], call: Call, name: string): void {
  const places = "--manifest-path -m --cargo-cwd --cwd";
  const { operands, values, has } = parseArguments(
    args,
    `${places} -p --package -o --output-dir --out-dir -d --target -t`,
  );
  if (!/^(build|develop|publish|pack)$/.test(operands[0] ?? "")) return;
  writesAnywhere(call);
  if (has("-p --package")) {
    runProgram(["cargo", "build", ...values("-p --package").flatMap((crate) => ["-p", crate])], call);
    return;
  }
  const { tree, root } = call.ledger;
  const given = [...values(places), ...(name === "wasm-pack" ? operands.slice(1, 2) : [])];
  const crates = given.flatMap((value) => locate(tree, value, call.cwd, root).paths);
  const nearest = [call.cwd, childOf(call.cwd, "native"), ...ancestorsOf(call.cwd)].find((folder) =>
    tree.kind(childOf(folder, "Cargo.toml")),
  );
  if (crates.length === 0 && nearest !== undefined) crates.push(nearest);
  if (crates.length === 0) runUnknownTool(args, call, name);
  for (const crate of crates) buildCrate(crate, call.why, call.ledger);
}

function compile(args: readonly string[], call: Call): void {
  const { operands, values } = parseArguments(args, "-o -I -L -D -l -include -isystem -x");
  for (const value of [...operands, ...values("-include")]) reach(value.replace(/^@/, ""), "compile", call);
  for (const value of values("-o")) writes(value, call);
}
