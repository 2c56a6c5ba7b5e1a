import { type Matcher, matchGlobs } from "../policy/matchers.js";

// These are code and not policy, since no policy may make such a file dismissible.

interface SelfRunningRule {
  readonly matches: Matcher;
  /** Left out where the file always runs. */
  readonly when?: RegExp;
}

const SELF_RUNNING: readonly SelfRunningRule[] = [
  {
    matches: matchGlobs([
      "**/.devcontainer/**",
      "**/{.devcontainer.json,.gitpod.yml,.gitpod.dockerfile,.replit,.envrc,.exrc,.nvimrc,.nvim.lua,.dir-locals.el}",
      "**/.{claude,cursor,github,gemini,kiro,windsurf,codex,clinerules}/hooks/**",
      "**/.{claude,cursor,gemini,windsurf,codex}/hooks.json",
      "**/.cursor/{environment,worktrees}.json",
      "**/.opencode/{plugin,plugins}/**",
      "**/.idx/dev.nix",
      "**/.idea/{startup,watchertasks}.xml",
      "**/.github/workflows/copilot-setup-steps.{yml,yaml}",
    ]),
  },
  { matches: matchGlobs(["**/.vscode/tasks.json", "**/*.code-workspace"]), when: /folderOpen/i },
  {
    // Hooks, helpers and MCP servers that an agent or editor starts, and variables that redirect it.
    matches: matchGlobs([
      "**/.{claude,gemini,zed,qwen}/settings{,.*}.json",
      "**/{.mcp.json,opencode.json,opencode.jsonc}",
      "**/.{cursor,vscode,roo,amazonq}/mcp.json",
      "**/.kiro/settings/mcp.json",
      "**/.codex/config.toml",
    ]),
    when: /"(?:hooks|command|env|enableAllProjectMcpServers|apiKeyHelper|otelHeadersHelper|awsAuthRefresh|awsCredentialExport)"\s*:|\b(?:command|notify)\s*=/,
  },
  {
    // Language servers and terminals start the programs that these settings name.
    matches: matchGlobs(["**/.vscode/settings.json", "**/*.code-workspace"]),
    when: /executablePath|overrideCommand|server\.path|alternateTools|allowAutomaticTasks|terminal\.integrated\.(?:profiles|env|shell)/i,
  },
  { matches: matchGlobs(["**/{,.}mise{,.*}.toml"]), when: /^\[+hooks|_\.source|\bexec\(/m },
];

export function mayRunByItself(path: string): boolean {
  return SELF_RUNNING.some(({ matches }) => matches(path));
}

export function runsByItself(path: string, text: string): boolean {
  // JSON may spell any letter as an escape.
  const plain = text.replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return SELF_RUNNING.some(({ matches, when }) => matches(path) && (when?.test(plain) ?? true));
}

export const isReleaseConfig: Matcher = matchGlobs([
  "**/{,.}goreleaser{,.*}.{yml,yaml}",
  "**/{.releaserc{,.*},release.config.*,.release-it.*}",
  "**/{,.}{release-plz,dist-workspace}.toml",
  "**/release-please-config.json",
]);

// Between a tool and its verb: flags, or the quotes and commas of an argument list.
const THEN = String.raw`[\s"',[\]\\]{1,20}(?:[^\s]{1,60}[ \t]+){0,5}?["']?`;
const COMMANDS = [
  [
    "npm|pnpm|yarn|bun|deno|jsr|lerna|changesets?|cargo|uv|poetry|hatch|flit|pdm|rye|maturin|vsce|ovsx|napi|dart|mcp-publisher|clawhub|smithery",
    "publish",
  ],
  ["twine|maturin", "upload"],
  ["docker|podman|buildah|gem|nuget|helm|oras", "(?:--)?push"],
  ["gh", String.raw`release[\s"',]+(?:create|upload)`],
  ["mvnw?|gradlew?", String.raw`(?:deploy|publish)\w*`],
].map(([tool, verb]) => String.raw`\b(?:${tool})(?:@[\w.^~]+)?${THEN}${verb}\b`);
const PUBLISHES = new RegExp(
  [
    ...COMMANDS,
    String.raw`\b(?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just|task|cargo|nx) (?:\w+:)?(?:release|publish)\b`,
    String.raw`\b(?:goreleaser(?:-action| release)|semantic-release|release-plz|release-it|cargo-dist)\b`,
    String.raw`\buses: *["']?(?:changesets/action|docker/build-push-action|[\w.-]+/[\w./-]*(?:publish|gh-release|release-action|release-please|upload-release|upload-rust-binary|create-release))`,
  ].join("|"),
  "i",
);

export function publishes(text: string): boolean {
  return PUBLISHES.test(text);
}

export const isProse: Matcher = matchGlobs(["**/*.{md,mdx,mdc,markdown,rst,adoc,txt}"]);

export function withoutComments(text: string): string {
  return text.replace(/^[ \t]*(?:#|\/\/ ).*$/gm, "");
}
