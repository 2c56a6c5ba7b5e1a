import { type Matcher, matchGlobs } from "../policy/matchers.js";
import { eventOf, lineWithin, type Setting, type Workflow } from "./workflow.js";

/** A secret or a permission that a workflow holds. */
export interface Means {
  readonly line: number;
  /** Follows "line 3". */
  readonly does: string;
  /** False for a permission that reaches a release only by a detour, such as that to write issues. */
  readonly canPublish: boolean;
}

const READS_AT_MOST = /^(?:read|read-all|none|)$/;
const PUBLISHING_SCOPES = ["permissions", "contents", "packages", "id-token"];
/** Anyone can start these, and unlike a fork's pull request they get the repository's own token. */
const STARTED_BY_STRANGERS =
  /^(?:pull_request_target|workflow_run|issues|issue_comment|discussion|discussion_comment|fork|watch)$/;
/** A string in an expression may hold its closing braces. */
const EXPRESSION = /\$\{\{(?:'[^']*'|[^'}]|\}(?!\}))*/g;
/** Without a name, as in `toJSON(secrets)`, it is any secret. */
const SECRET = /'[^']*'|(?<![\w.-])secrets(?![\w-])(?:\s*\.\s*([\w-]{1,80})|\s*\[\s*'([\w-]{1,80})'\s*\])?/gi;
const USES_OWN_TOKEN = /\bgithub(?:\.|\[')token\b|\bsecrets(?:\.|\[')github_token\b|\bgit +push\b/i;
const UNLIMITED = "a token that no permissions limit";

export function meansOf(workflow: Workflow, isCoverageToken: Matcher): Means[] {
  const isUnlimited = unlimitedIn(workflow);
  return workflow.flatMap((setting) => [
    ...writePermission(setting),
    ...secretsHanded(setting, isCoverageToken),
    ...(isUnlimited(setting) ? unlimitedToken(setting) : []),
  ]);
}

/** Whether each job's permissions are stated, and only read. */
export function onlyReads(workflow: Workflow): boolean {
  return !workflow.some(unlimitedIn(workflow)) && workflow.flatMap(writePermission).length === 0;
}

/** Where `permissions` is left out, the repository's settings decide, and the tree does not hold those. */
function unlimitedIn(workflow: Workflow): (setting: Setting) => boolean {
  const stated = workflow.filter(isPermission);
  if (stated.some(({ keys }) => keys[0] === "permissions")) return () => false;
  const limited = new Set(stated.map(({ keys }) => keys[1]));
  const isOpenJob = ({ keys }: Setting): boolean => keys[0] === "jobs" && !limited.has(keys[1]);
  const hasOpenJob = workflow.some(isOpenJob);
  return (setting) => (setting.keys[0] === "jobs" ? isOpenJob(setting) : hasOpenJob);
}

function isPermission({ keys }: Setting): boolean {
  return keys[keys[0] === "jobs" ? 2 : 0] === "permissions";
}

function writePermission(setting: Setting): Means[] {
  const { key, value, line } = setting;
  if (!isPermission(setting) || READS_AT_MOST.test(value)) return [];
  const scope = key !== "permissions" && /^[a-z-]{1,30}$/.test(key) ? key : "everything";
  return [{ line, does: `grants write permission for ${scope}`, canPublish: PUBLISHING_SCOPES.includes(key) }];
}

function secretsHanded(setting: Setting, isCoverageToken: Matcher): Means[] {
  const { key, value, line } = setting;
  if (key === "secrets" && value === "inherit") return [{ line, does: "hands on every secret", canPublish: true }];
  // A condition only tests whether a secret is set.
  if (key === "if" && !setting.keys.some((above) => above === "env" || above === "with")) return [];
  for (const expression of value.matchAll(EXPRESSION)) {
    for (const [text, dotted, indexed] of expression[0].matchAll(SECRET)) {
      const name = dotted ?? indexed;
      // The job's own token is judged by its permissions.
      if (text.startsWith("'") || (name && (/^github_token$/i.test(name) || isCoverageToken(name)))) continue;
      const does = `hands ${name ? `the secret ${name}` : "secrets"} to a step`;
      return [{ line: lineWithin(setting, expression.index), does, canPublish: true }];
    }
  }
  return [];
}

function unlimitedToken(setting: Setting): Means[] {
  const { keys, key, value, line } = setting;
  if (STARTED_BY_STRANGERS.test(eventOf(setting) ?? ""))
    return [{ line, does: `lets strangers start it with ${UNLIMITED}`, canPublish: false }];
  if (keys.length === 3 && key === "uses" && !value.startsWith("./"))
    return [{ line, does: `gives another repository's workflow ${UNLIMITED}`, canPublish: true }];
  const use = USES_OWN_TOKEN.exec(value);
  return use ? [{ line: lineWithin(setting, use.index), does: `uses ${UNLIMITED}`, canPublish: true }] : [];
}

export const isOtherPipeline: Matcher = matchGlobs([
  "**/.{gitlab-ci,travis,drone,woodpecker,appveyor,cirrus}.{yml,yaml}",
  "**/{azure-pipelines,appveyor,bitbucket-pipelines}.{yml,yaml}",
  "**/.{gitlab,circleci,buildkite,woodpecker,azure-pipelines}/**/*.{yml,yaml}",
  "**/Jenkinsfile",
]);

/** Other services keep secrets in their own settings. A pipeline asks for them by a keyword, or reads a variable. */
const ASKS_FOR_SECRET =
  /^[ \t-]*(?:secrets|id_tokens|secure|from_secret|context):|\b(?:withCredentials|credentials)\(|\bENCRYPTED\[|\$[{(]?(\w{0,60}(?:TOKEN|PASSWORD|SECRET|_KEY))\b/gm;

/** The offset at which a pipeline of another service than GitHub Actions takes a secret. */
export function findSecretTaken(text: string, isCoverageToken: Matcher): number | undefined {
  for (const { 1: name, index } of text.matchAll(ASKS_FOR_SECRET)) if (!isCoverageToken(name ?? "")) return index;
  return undefined;
}
