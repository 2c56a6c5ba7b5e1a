import { expect, it } from "vitest";
import { maskText } from "../../src/redact/mask.js";
import { findProviderTokens } from "../../src/redact/tokens.js";
import { githubToken, randomText } from "../reports/samples.js";

const random = randomText("plain", 24);
const hex = Buffer.from(randomText("hex", 32)).toString("hex");
const keyLine = randomText("key", 64);
const jwt = `eyJ${randomText("a", 17)}.eyJ${randomText("b", 30)}.${randomText("c", 43)}`;

/** «» marks what must go. */
it.each([
  `Found «${githubToken}» here`,
  `url?x=«${githubToken}»&y=1`,
  'password = "«hunter»"',
  'password = "«correct horse battery»"',
  "db.connect(user='bob', passwd='«ab»')",
  '"apiKey": "«plainword»",',
  String.raw`{\"client_secret\": \"«plainword»\"}`,
  'const token: string = "«plainword»";',
  "secret := `«plainword»`",
  'if config["password"] == b"«plainword»":',
  String.raw`password = "«a\"b»"`,
  `password = "«it's mine»"`,
  'password = "«cut off by the scann»',
  "export DB_PASSWORD=«hunter»",
  "DB_PASS=«$ecret!1»",
  "PASSWORD=«pa(ss)w0rd»",
  "12   password: «hunter»\n13   user: bob",
  "Hardcoded secret: «Tr0ub4dor».",
  "run --password «Tr0ub4dor» --verbose",
  "Server=db;Password=«hunter»;User=bob",
  "https://example.com/a?access_token=«plainword»&b=1",
  "postgres://bob:«p@ss»@db:5432/app",
  "redis://:«hunter»@db",
  "curl -u bob:«hunter» example.com",
  "Authorization: Basic «Ym9iOmh1bnRlcg==»",
  `Authorization: Bearer «${hex}»`,
  "<password>«hunter»</password>",
  `signing = "«${random}»"`,
  `cache_key = "«${hex}»"`,
  `cookie «${jwt}»`,
  `SECRET=«${hex}${hex}» next`,
  `-----BEGIN RSA PRIVATE KEY-----\n«${keyLine}\nAb1==»\n-----END RSA PRIVATE KEY-----`,
  `-----BEGIN PRIVATE KEY-----\n«${keyLine}»`,
  `token="«a1b2c3d4»" and again «a1b2c3d4»`,
])("masks %s", (marked) => {
  const masked = marked.replace(/«[^»]*»/g, "[masked]");
  expect(maskText(marked.replace(/[«»]/g, ""))).toBe(masked);
  expect(maskText(masked)).toBe(masked);
});

it.each([
  'api_key = "YOUR_API_KEY_HERE"',
  'token = "<your-token>"',
  'password = "${DB_PASSWORD}"',
  'password: "{{ secrets.password }}"',
  "TOKEN=$GITHUB_TOKEN",
  'password = "changeme"',
  'password = ""',
  `token = "ghp_${"x".repeat(36)}"`,
  "AWS_ACCESS_KEY_ID=AKIAIOSFODNN7EXAMPLE",
  "export KEY=********************",
  "postgres://user:password@localhost/db",
  "token = get_token(user)",
  "password = os.environ['PASSWORD']",
  "const secret = process.env.SECRET;",
  "login(password=password)",
  'token_type = "refresh"',
  'sort(key="name")',
  "max_tokens = 4096",
  "Hardcoded secret: remove it from the file",
  "Security bypass: allowed",
  "Bearer token used without proof of possession",
  `commit ${hex.slice(0, 40)} and sha256:${hex}`,
  `"integrity": "sha512-${keyLine}=="`,
  "parseBase64HeaderFromUtf8Input in src/lib/Http2Session/index.ts",
  "https://github.com/advisories/GHSA-m5pq-gvj9-9vr8 and CVE-2024-12345",
  "https://example.com:8080/@scope/name",
  "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
])("leaves %s readable", (text) => {
  expect(maskText(text)).toBe(text);
});

it("masks a secret that colour codes split", () => {
  expect(maskText('\x1b[33mpassword\x1b[0m = \x1b[36m"hunter"')).toBe('password = "[masked]"');
});

it.each([
  ["GitHub", githubToken],
  ["AWS", `AKIA${randomText("aws", 16).toUpperCase()}`],
  ["Anthropic", `sk-ant-api03-${randomText("anthropic", 90)}`],
  ["OpenAI", `sk-${randomText("openai", 48)}`],
  ["Google", `AIza${randomText("google", 35)}`],
  ["Slack", `xoxb-2718281828-${randomText("slack", 24)}`],
  ["Stripe", `sk_live_${randomText("stripe", 24)}`],
  ["GitHub", `${githubToken}xxxxxxxxEXAMPLE`],
  ["GitHub", `ghp_${"abcdefghijklmnopqrstuvwxyz0123456789"}`],
  ["GitHub", githubToken.slice(0, 28)],
  ["AWS", `AKIA${"ABCDEFGHIJKLMNOP"}`],
])("knows a token of %s", (provider, value) => {
  expect(findProviderTokens(`a = "${value}";`)).toEqual([{ provider, value }]);
});

it.each([`ghp_${"x".repeat(36)}`, "AKIAIOSFODNN7EXAMPLE", `task-${randomText("task", 40)}`])(
  "takes %s for no token",
  (text) => {
    expect(findProviderTokens(text)).toEqual([]);
  },
);
