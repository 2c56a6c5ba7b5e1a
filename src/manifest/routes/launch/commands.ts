import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import { isRecord, textOf } from "../../json.js";
import { lineCounter, lineWith } from "../../lines.js";
import { readYaml } from "../../yaml.js";

/** A command that starts an MCP server. */
export interface Launch {
  readonly argv: readonly string[];
  readonly cwd?: string | undefined;
  /** The values of its environment. */
  readonly settings?: readonly string[];
  readonly line: number | undefined;
}

const SERVERS_KEY = /"(?:mcpServers|servers|context_servers|mcp)"\s{0,9}:\s{0,9}(?=\{)/g;
const YAML_OR_TOML_BLOCK = /^(?:mcpServers:|\[mcp_servers\.)([^`]{0,5000})/gm;
const ADD_COMMAND = /\bmcp add\b[^\n]{0,500}? -- ([^\n`]{1,1000})/g;
const STRING_LITERAL = /'([^'\n]*)'|"([^"\n]*)"|`([^`]*)`/g;
const MAX_BLOCK_LENGTH = 20_000;

/** From .mcp.json or server.json. Comments and slips are passed over. */
export function launchesInJson(text: string): Launch[] {
  const root = parseTree(text);
  return root ? [...launchesBelow(root, 0, lineCounter(text))] : [];
}

/** From a README's `mcpServers` blocks and `claude mcp add … -- command` lines. */
export function launchesInReadme(text: string): Launch[] {
  const launches: Launch[] = [];
  const lineAt = lineCounter(text);
  let end = 0;
  for (const { 0: key, index } of text.matchAll(SERVERS_KEY)) {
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
    launches.push({ argv: command.replace(/["']/g, "").trim().split(/\s+/), line: lineAt(index) });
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
  const value = code.slice(fromCommand).replace(/^command["']?|["']args["']/g, "");
  const argv = [...stringsIn(value), ...stringsIn(code.slice(0, fromCommand))];
  return [...(argv.length > 0 ? [{ argv, line }] : []), ...launchOf(start, lineWith(text, "startCommand"))];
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
  const settings = isRecord(env) ? Object.values(env).flatMap(wordsOf) : [];
  return argv.length > 1 || command !== undefined ? [{ argv, cwd: textOf(cwd), settings, line }] : [];
}

/** The registry's server.json describes each argument as an object, and Zed nests the command in one. */
function wordsOf(argument: unknown): string[] {
  const parts = isRecord(argument)
    ? [argument.type === "named" && argument.name, argument.value ?? argument.default ?? argument.path, argument.args]
    : [argument];
  return parts.flat().filter((part) => typeof part === "string");
}
