import { RELEASE_SETTINGS } from "../manifest/tools/publishers.js";
import { type Matcher, matchGlobs } from "../policy/matchers.js";

// These are code and not policy, since no policy may make such a file dismissible.

interface SelfRunningRule {
  readonly globs: readonly string[];
  /** Left out where the file always runs. */
  readonly when?: RegExp;
}

const SELF_RUNNING: readonly SelfRunningRule[] = [
  {
    globs: [
      "**/.devcontainer/**",
      "**/{.devcontainer.json,.gitpod.yml,.gitpod.dockerfile,.replit,.envrc,.exrc,.nvimrc,.nvim.lua,.dir-locals.el}",
      "**/.{claude,cursor,github,gemini,kiro,windsurf,codex,clinerules}/hooks/**",
      "**/.{claude,cursor,gemini,windsurf,codex}/hooks.json",
      "**/.cursor/{environment,worktrees}.json",
      "**/.opencode/{plugin,plugins}/**",
      "**/.idx/dev.nix",
      "**/.idea/{startup,watchertasks}.xml",
      "**/.github/workflows/copilot-setup-steps.{yml,yaml}",
    ],
  },
  { globs: ["**/.vscode/tasks.json", "**/*.code-workspace"], when: /folderOpen/i },
  {
    // Hooks, helpers and MCP servers that an agent or editor starts, and variables that redirect it.
    globs: [
      "**/.{claude,gemini,zed,qwen}/settings{,.*}.json",
      "**/{.mcp.json,opencode.json,opencode.jsonc}",
      "**/.{cursor,vscode,roo,amazonq}/mcp.json",
      "**/.kiro/settings/mcp.json",
      "**/.codex/config.toml",
    ],
    when: /"(?:hooks|command|env|enableAllProjectMcpServers|apiKeyHelper|otelHeadersHelper|awsAuthRefresh|awsCredentialExport)"\s*:|\b(?:command|notify)\s*=/,
  },
  {
    // Language servers and terminals start the programs that these settings name.
    globs: ["**/.vscode/settings.json", "**/*.code-workspace"],
    when: /executablePath|overrideCommand|server\.path|alternateTools|allowAutomaticTasks|terminal\.integrated\.(?:profiles|env|shell)/i,
  },
  { globs: ["**/{,.}mise{,.*}.toml"], when: /^\[+hooks|_\.source|\bexec\(/m },
];

const COMPILED = SELF_RUNNING.map(({ globs, when }) => ({ matches: matchGlobs(globs), when }));

export const mayRunByItself: Matcher = matchGlobs(SELF_RUNNING.flatMap(({ globs }) => globs));

export function runsByItself(path: string, text: string): boolean {
  // JSON may spell any letter as an escape.
  const plain = text.replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return COMPILED.some(({ matches, when }) => matches(path) && (when?.test(plain) ?? true));
}

export const isReleaseSettings: Matcher = matchGlobs(RELEASE_SETTINGS);

export const SHELL_SCRIPT = /\.(?:sh|bash|zsh|fish|nu|ps1|bat|cmd)$/i;
export const OTHER_SCRIPT =
  /\.(?:[cm]?[jt]s|py|rb|pl|go|rs|groovy|mk|ya?ml|dockerfile)$|(?:^|\/)(?:[^./]+|tox\.ini|(?:docker|container|jenkins)file\.[\w-]+)$/i;

export const isProse: Matcher = matchGlobs(["**/*.{md,mdx,mdc,markdown,rst,adoc,txt}"]);

export function withoutComments(text: string): string {
  return text.replace(/^[ \t]*(?:#|\/\/ ).*$/gm, "");
}

/** Each file with a sentence that says what it does. */
export type Acts = Map<string, string>;

export function spread(
  marked: Acts,
  next: (path: string) => Iterable<string>,
  because: (from: string, to: string) => string,
): void {
  // A Map's iterator also visits what is added on the way.
  for (const path of marked.keys()) {
    for (const file of next(path)) if (!marked.has(file)) marked.set(file, because(path, file));
  }
}
