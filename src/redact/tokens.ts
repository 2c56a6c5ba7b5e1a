import { eachMatch, type Span } from "./spans.js";
import { isFiller } from "./stand-in.js";

/** A short prefix also occurs inside ordinary words, so it must start one. `\n` may be spelled out before it. */
const starting = (prefix: string): string => String.raw`${prefix}(?<=(?:^|[^A-Za-z\d]|\\[nrt])${prefix})`;

/** A provider, its tokens' fixed start, and their random part. Neither pattern may capture. */
const FORMATS: readonly (readonly [provider: string, prefix: string, body: RegExp])[] = [
  ["GitHub", "gh[pousr]_", /[A-Za-z\d]{20,}/],
  ["GitHub", "github_pat_", /\w{50,}/],
  ["GitLab", "gl(?:pat|ptt|rt|dt|soat|cbt|oas)-", /[\w-]{20,}/],
  ["AWS", "(?:AKIA|ASIA|ABIA|ACCA)", /[A-Z\d]{16}(?![A-Za-z\d])/],
  ["Anthropic", String.raw`sk-ant-(?:[a-z]{3,5}\d\d-)?`, /[\w-]{20,}/],
  ["OpenRouter", "sk-or-v1-", /[a-f\d]{48,}/],
  ["OpenAI", "sk-(?:proj|svcacct|admin)-", /[\w-]{20,}/],
  ["OpenAI", starting("sk-"), /[A-Za-z\d]{32,}/],
  ["Stripe", "[sr]k_(?:live|test|prod)_", /[A-Za-z\d]{16,}/],
  ["Stripe", "whsec_", /[A-Za-z\d+/]{24,}/],
  ["Google", "AIza", /[\w-]{35}/],
  ["Google", "GOCSPX-", /[\w-]{24,}/],
  ["Google", String.raw`ya29\.`, /[\w-]{30,}/],
  ["Slack", "(?:xox[abeoprs]|xapp)-", /\d[A-Za-z\d-]{18,}/],
  ["Slack", String.raw`hooks\.slack\.com/(?:services|workflows|triggers)/`, /[A-Za-z\d/]{30,}/],
  ["Discord", String.raw`discord(?:app)?\.com/api/webhooks/`, /\d{15,22}\/[\w-]{40,}/],
  ["npm", "npm_", /[A-Za-z\d]{36,}/],
  ["PyPI", "pypi-AgE", /[\w-]{50,}/],
  ["RubyGems", "rubygems_", /[a-f\d]{48}/],
  ["Docker Hub", "dckr_[op]at_", /[\w-]{24,}/],
  ["Hugging Face", starting("hf_"), /[A-Za-z\d]{34,}/],
  ["Groq", "gsk_", /[A-Za-z\d]{48,}/],
  ["xAI", "xai-", /[A-Za-z\d]{60,}/],
  ["Perplexity", "pplx-", /[A-Za-z\d]{40,}/],
  ["Replicate", starting("r8_"), /[A-Za-z\d]{37,}/],
  ["SendGrid", String.raw`SG\.`, /[\w-]{22}\.[\w-]{43}/],
  ["Twilio", starting("SK"), /[a-f\d]{32}(?![A-Za-z\d])/],
  ["Shopify", "shp(?:at|ca|pa|ss)_", /[a-fA-F\d]{32}/],
  ["Square", "sq0(?:atp|csp)-", /[\w-]{22,}/],
  ["DigitalOcean", "do[opr]_v1_", /[a-f\d]{64}/],
  ["Databricks", "dapi", /[a-f\d]{32}/],
  ["Linear", "lin_api_", /[A-Za-z\d]{40}/],
  ["Notion", "ntn_", /[A-Za-z\d]{40,}/],
  ["Postman", "PMAK-", /[a-f\d]{24}-[a-f\d]{34}/],
  ["Atlassian", "ATATT3", /[\w=-]{100,}/],
  ["Grafana", "gl(?:sa|c)_", /[\w+/]{32,}/],
  ["Sentry", "sntry[su]_", /[\w+/=]{60,}/],
  ["Supabase", "(?:sbp_|sb_secret_)", /[\w-]{30,}/],
  ["HashiCorp Vault", String.raw`hv[sb]\.`, /[\w-]{24,}/],
  ["Azure", "AccountKey=", /[A-Za-z\d+/]{86}==/],
  ["age", "AGE-SECRET-KEY-1", /[A-Z\d]{58}/],
];

const ANY_TOKEN = new RegExp(FORMATS.map(([, prefix, body]) => `${prefix}(${body.source})`).join("|"), "g");
const SHORTEST_TOKEN = 20;

export const PRIVATE_KEY = "private key";
const KEY_BLOCK = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(.*?)(?:-----END |$)/gs;
const KEY_LINE = /(?<!\\)[A-Za-z\d+/]{16,}={0,2}/g;

/** Tokens in a known provider's format, and private keys. Plain stand-ins such as `ghp_xxxx…` are left out. */
export function findProviderTokens(text: string): { provider: string; value: string }[] {
  return tokenSpans(text).map(({ provider, start, end }) => ({ provider, value: text.slice(start, end) }));
}

export function tokenSpans(text: string): Required<Span>[] {
  const spans: Required<Span>[] = [];
  if (text.length < SHORTEST_TOKEN) return spans;
  eachMatch(ANY_TOKEN, text, (match) => {
    const group = match.findIndex((body, index) => index > 0 && body !== undefined);
    const [provider] = FORMATS[group - 1] as (typeof FORMATS)[number];
    if (isFiller(match[group] as string)) return;
    spans.push({ provider, start: match.index, end: match.index + match[0].length });
  });
  if (text.includes("PRIVATE KEY")) eachMatch(KEY_BLOCK, text, (block) => addKey(block, spans));
  return spans;
}

/** From the key's first line to its last, whatever quotes or line numbers lie between. */
function addKey(block: RegExpExecArray, spans: Required<Span>[]): void {
  const body = block[1] as string;
  const offset = block.index + block[0].indexOf("-----", 5) + 5;
  const lines = [...body.matchAll(KEY_LINE)].filter(([line]) => /\d/.test(line) && !isFiller(line));
  const [first, last] = [lines[0], lines.at(-1)];
  if (first === undefined || last === undefined) return;
  const end = block[0].endsWith("-----END ") ? body.trimEnd().length : last.index + last[0].length;
  spans.push({ provider: PRIVATE_KEY, start: offset + first.index, end: offset + end });
}
