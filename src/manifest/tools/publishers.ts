// What publishes a release. Each entry is a regular expression's source, matched in any letter case.

/** Programs, and the subcommand by which they publish. */
export const PUBLISHING_COMMANDS: readonly (readonly [programs: string, verb: string])[] = [
  [
    "npm|pnpm|yarn|bun|deno|jsr|lerna|changesets?|cargo|uv|poetry|hatch|flit|pdm|rye|maturin|vsce|ovsx|napi|dart|ko|mcp-publisher|clawhub|smithery|pkg-pr-new",
    "publish",
  ],
  [String.raw`twine|maturin|setup\.py`, "upload"],
  ["docker|podman|buildah|gem|nuget|helm|oras|crane", "push"],
  ["skopeo|crane|oras", "copy"],
  ["imagetools", "create"],
  ["gh|glab", String.raw`release[\s"',]+(?:create|upload)`],
  ["mvnw?|gradlew?", String.raw`(?:deploy|publish)\w*`],
];

/** Programs whose task named `release` or `publish` is taken at its word. */
export const TASK_PROGRAMS = "(?:npm|pnpm|yarn|bun)(?: run)?|make|just|task|cargo|nx";

/** Programs that do nothing but release. */
export const RELEASE_PROGRAMS = "goreleaser(?:-action| release)|semantic-release|release-plz|release-it|cargo-dist";

/** How an image builder, Travis and Azure Pipelines are told to publish. */
export const PUBLISHING_SETTINGS: readonly string[] = [
  String.raw`(?<=[\s"'])--push\b`,
  String.raw`(?<![\w-])push(?:: *|=)["']?(?:true|\$\{\{)`,
  // A cache is read from a registry with the same words.
  String.raw`(?<!cache-from\W{1,8})\btype=registry\b`,
  String.raw`\b(?:provider: *["']?(?:npm|pypi|cargo|rubygems|releases)|command: *["']?(?:publish|upload|(?:buildAnd)?push)|task: *\w*Release)\b`,
];

/** Whoever holds a registry's credential can publish by any means. */
export const REGISTRY_SECRETS = String.raw`\w{0,30}(?:NPM|PYPI|TWINE|CRATES|CARGO_REGISTRY)\w{0,20}_(?:TOKEN|PASSWORD)`;

export const PUBLISHING_ACTIONS: readonly string[] = [
  "actions/create-release",
  "actions/upload-release-asset",
  "changesets/action",
  "google(?:apis|-github-actions)/release-please-action",
  "JS-DevTools/npm-publish",
  "katyo/publish-crates",
  "ncipollo/release-action",
  "pypa/gh-action-pypi-publish",
  "rubygems/release-gem",
  "softprops/action-gh-release",
  "svenstaro/upload-release-action",
  "taiki-e/upload-rust-binary-action",
];

/** Globs for the settings of release programs. */
export const RELEASE_SETTINGS: readonly string[] = [
  "**/{,.}goreleaser{,.*}.{yml,yaml}",
  "**/{.releaserc{,.*},release.config.*,.release-it.*}",
  "**/{,.}{release-plz,dist-workspace}.toml",
  "**/release-please-config.json",
  "**/{,*-}publish.{yml,yaml}",
];
