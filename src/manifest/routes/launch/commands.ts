import { getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { textEntries } from "../../languages/javascript/package-json.js";
import { Unreadable } from "../../tree/budget.js";
import { isRecord, textOf } from "../../tree/json.js";
import { lineCounter, lineWith } from "../../tree/lines.js";
import { readYaml } from "../../tree/yaml.js";

/** A command that starts an MCP server. */
export interface Launch {
  readonly argv: readonly string[];
  readonly cwd?: string | undefined;
  readonly environment?: readonly (readonly [name: string, value: string])[];
  readonly line: number | undefined;
}

/** Ends where a table of servers starts, or one server's entry that is shown alone. */
const BLOCK_START =
  /"(?:mcpServers|servers|context_servers|mcp)"\s{0,9}:\s{0,9}(?=\{)|(?=\{\s{0,99}"(?:command|type)")/g;
const YAML_OR_TOML_BLOCK = /^(?:mcpServers:|\[mcp_servers\.)([^`]{0,5000})/gm;
const ADD_COMMAND = /\bmcp add ((?:\\\r?\n|[^\n`]){1,1000})/g;
const ENVIRONMENT = /\benv["']?\s{0,9}:\s{0,9}\{([^{}]{0,2000})\}/;
const STRING_LITERAL = /'([^'\n]*)'|"([^"\n]*)"|`([^`]*)`/g;
const MAX_BLOCK_LENGTH = 20_000;

/** From .mcp.json or server.json. Throws when it is no JSON, comments and trailing commas aside. */
export function launchesInJson(text: string): Launch[] {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) throw new Unreadable("it is no JSON");
  return root ? [...launchesBelow(root, 0, lineCounter(text))] : [];
}

/** From a README's `mcpServers` blocks and `claude mcp add` lines. */
export function launchesInReadme(text: string): Launch[] {
  const launches: Launch[] = [];
  const lineAt = lineCounter(text);
  let end = 0;
  for (const { 0: key, index } of text.matchAll(BLOCK_START)) {
    const start = index + key.length;
    if (start < end) continue;
    const block = parseTree(text.slice(start, start + MAX_BLOCK_LENGTH).split("```")[0] ?? "");
    if (block) for (const launch of launchesBelow(block, start, lineAt)) launches.push(launch);
    end = start + (block?.length ?? 0);
  }
  for (const { 1: block = "", index } of text.matchAll(YAML_OR_TOML_BLOCK)) {
    for (const server of block.split(/\bcommand ?[:=]/).slice(1)) {
      const argv = server.split(/[\s"',[\]]+/).filter((word) => !/^(?:args:?|[-=])?$/.test(word));
      launches.push({ argv, line: lineAt(index) });
    }
  }
  for (const { 1: command = "", index } of text.matchAll(ADD_COMMAND)) {
    launches.push({
      argv: command
        .replace(/["']|\\\r?\n/g, "")
        .trim()
        .split(/\s+/),
      line: lineAt(index),
    });
  }
  return launches;
}

/** Smithery's start command is a function, which is read for its strings and never run. */
export function launchesInSmithery(text: string): Launch[] {
  const config = readYaml(text);
  const start = isRecord(config) && isRecord(config.startCommand) ? config.startCommand : {};
  const code = config === undefined ? text : (textOf(start.commandFunction) ?? "");
  const stringsIn = (part: string): string[] =>
    [...part.matchAll(STRING_LITERAL)].map(([, a, b, c]) => a ?? b ?? c ?? "");
  const line = lineWith(text, "commandFunction");
  const fromCommand = Math.max(code.search(/\bcommand["']?\s{0,9}:/), 0);
  const value = code
    .slice(fromCommand)
    .replace(ENVIRONMENT, "")
    .replace(/^command["']?|["']args["']/g, "");
  const argv = [...stringsIn(value), ...stringsIn(code.slice(0, fromCommand))];
  const pairs = ENVIRONMENT.exec(code)?.[1]?.split(",") ?? [];
  const environment = pairs.flatMap((pair) => stringsIn(pair).map((text) => [pair.split(":")[0] ?? "", text] as const));
  return [
    ...(argv.length > 0 ? [{ argv, environment, line }] : []),
    ...launchOf(start, lineWith(text, "startCommand")),
  ];
}

function* launchesBelow(node: Node, offset: number, lineAt: (offset: number) => number): Generator<Launch> {
  const keys = node.type === "object" ? (node.children ?? []).map((property) => property.children?.[0]?.value) : [];
  if (keys.some((key) => ["command", "runtimeArguments", "packageArguments"].includes(key))) {
    yield* launchOf(getNodeValue(node), lineAt(offset + node.offset));
  }
  for (const child of node.children ?? []) yield* launchesBelow(child, offset, lineAt);
}

function launchOf(server: Record<string, unknown>, line: number | undefined): Launch[] {
  const { command, args, cwd, env, runtimeHint, runtimeArguments, packageArguments } = server;
  const program = typeof command === "string" && args === undefined ? command.split(/\s+/) : command;
  const argv = [program ?? runtimeHint ?? "npx", args, runtimeArguments, packageArguments].flat().flatMap(wordsOf);
  const environment = textEntries(env);
  return argv.length > 1 || command !== undefined ? [{ argv, cwd: textOf(cwd), environment, line }] : [];
}

/** The registry's server.json describes each argument as an object, and Zed nests the command in one. */
function wordsOf(argument: unknown): string[] {
  const parts = isRecord(argument)
    ? [argument.type === "named" && argument.name, argument.value ?? argument.default ?? argument.path, argument.args]
    : [argument];
  return parts.flat().filter((part) => typeof part === "string");
}
