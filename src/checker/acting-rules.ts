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

export const isReleaseConfig: Matcher = matchGlobs([
  "**/{,.}goreleaser{,.*}.{yml,yaml}",
  "**/{.releaserc{,.*},release.config.*,.release-it.*}",
  "**/{,.}{release-plz,dist-workspace}.toml",
  "**/release-please-config.json",
  "**/{,*-}publish.{yml,yaml}",
]);

// Between a tool and its verb: flags, on continued lines too, or the quotes and commas of an argument list.
const THEN = String.raw`[\s"',[\]\\]{1,20}(?:\S{1,60}(?:[ \t]+|(?<=\\)\r?\n[ \t]*)){0,12}?["']?`;
// Only a flag that is always given: one inside quotes or an expression may depend on an input.
const DRY_RUN = String.raw`[\w \t=./-]{0,80} --dry-run[ \t]*(?:\r?\n|$| --?\w)`;
const COMMANDS = [
  [
    "npm|pnpm|yarn|bun|deno|jsr|lerna|changesets?|cargo|uv|poetry|hatch|flit|pdm|rye|maturin|vsce|ovsx|napi|dart|ko|mcp-publisher|clawhub|smithery",
    "publish",
  ],
  [String.raw`twine|maturin|setup\.py`, "upload"],
  ["docker|podman|buildah|gem|nuget|helm|oras|crane", "push"],
  ["gh", String.raw`release[\s"',]+(?:create|upload)`],
  ["mvnw?|gradlew?", String.raw`(?:deploy|publish)\w*`],
].map(([tool, verb]) => String.raw`\b(?:${tool})(?:@[\w.^~]+)?${THEN}${verb}\b(?!${DRY_RUN})`);
const PUBLISHES = new RegExp(
  [
    ...COMMANDS,
    String.raw`\b(?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just|task|cargo|nx) (?:\w+:)?(?:release|publish)\b(?!${DRY_RUN})`,
    String.raw`\b(?:goreleaser(?:-action| release)|semantic-release|release-plz|release-it|cargo-dist)\b`,
    String.raw`\buses: *["']?(?:changesets/action|[\w.-]+/[\w./-]*(?:publish(?![\w-]{0,12}-test)|release(?!-drafter)|upload-rust-binary))`,
    // The settings by which an image builder, Travis and Azure Pipelines are told to publish.
    String.raw`[\s"']--push\b|(?<![\w-])push(?:: *|=)["']?(?:true|\$\{\{)|\boutputs: *["']?type=registry`,
    String.raw`\b(?:provider: *["']?(?:npm|pypi|cargo|rubygems|releases)|command: *["']?(?:publish|(?:buildAnd)?push)|task: *\w*Release)\b`,
    // A job that holds a registry's credential can publish by any means.
    String.raw`\bsecrets\.\w{0,30}(?:NPM|PYPI|TWINE|CRATES|CARGO_REGISTRY)\w{0,20}_(?:TOKEN|PASSWORD)\b`,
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
