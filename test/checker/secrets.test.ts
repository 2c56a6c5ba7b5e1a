import { expect, test } from "vitest";
import { triageOne, verdictOf } from "../support/triage.js";

const REAL = "q8Zr4LmP0xTt7KcVb2Nw9HsE";
const TOKEN = `ghp_${"aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYz1Ac"}`;
const secret = (path, line = 1) => ({ ruleId: "hardcoded-secret", message: "Hardcoded secret", path, line });
const asPlaceholder = async (text, path = "docs/a.txt", options = {}) =>
  verdictOf(await triageOne({ [path]: `${text}\n` }, secret(path), "placeholder_value", options));

test.each([
  "API_KEY=YOUR_API_KEY_HERE",
  "API_KEY=YOUR_API_KEY_HERE\r",
  "export A_KEY=your-key B_TOKEN=<your token>",
  'const client = new Client({ apiKey: "YOUR_API_KEY" });',
  '  "GITHUB_TOKEN": "<YOUR_TOKEN>",',
  'api_key: str = "sk-your-api-key-here"  # set me',
  'os.environ["KEY"] = "xxxxxxxx"',
  'key = os.getenv("API_KEY", "YOUR_API_KEY")',
  'const key = process.env.KEY || "your_api_key";',
  "password: ${DB_PASSWORD}",
  'headers = {"Authorization": "Bearer YOUR_TOKEN"}',
  "Set `API_KEY=YOUR_API_KEY` first.",
  `token = "ghp_${"x".repeat(36)}"`,
  "aws_access_key_id = AKIAIOSFODNN7EXAMPLE",
  "KEY=YOUR_S3_KEY",
  'client = boto3.client(key2="yourApiKey")',
  'key: "[YOUR_API_KEY]"',
  "KEY=$OPENAI_API_KEY",
  'key = "sk-ant-api03-xxxxxxxxxxxx"',
  'let key = String::from("YOUR_API_KEY");',
  "<apiKey>YOUR_API_KEY</apiKey>",
  "DATABASE_URL=postgres://app:${DB_PASSWORD}@db.example.test:5432/app?sslmode=require",
  '  "uri": "mongodb+srv://<username>:<your password>@cluster0.example.test/myFirstDatabase?retryWrites=true&w=majority",',
  'connect("redis://:YOUR_PASSWORD@localhost:6379/0");',
  "psql postgres://app:changeme@${DB_HOST}/app",
  "git clone https://${GITHUB_TOKEN}@git.example.test/a/b.git",
  "url: amqp://guest:{{ password }}@127.0.0.1/",
])("a placeholder is proved: %s", async (line) => {
  expect(await asPlaceholder(line)).toBe("dismissed");
});

test.each([
  `KEY=YOUR_API_KEY_${REAL}`,
  `KEY=${REAL}_YOUR_API_KEY`,
  `KEY=YOUR_API_KEY # ${REAL}`,
  "password: YOUR_PASSWORD hunter2",
  'password = "YOUR_PASSWORD" # really: hunter2',
  `a = "YOUR_API_KEY"; b = "${REAL}"`,
  `key = "YOUR_API_KEY" + "${REAL}"`,
  'key = "YOUR_API_KEY" +',
  'KEY="YOUR_API_KEY"hunter2',
  'KEY=hunter"YOUR_API_KEY"',
  'key = prod ? "swordfish" : "YOUR_API_KEY"',
  `{"${REAL}": "YOUR_API_KEY"}`,
  "KEY=${KEY:-hunter2}",
  "url = postgres://admin:hunter2@host/YOUR_KEY",
  'YOUR_API_KEY = "hunter2"',
  "KEY=YOUR_KEY,swordfish",
  'login(48151623, "YOUR_KEY")',
  "login --password swordfish --key=YOUR_KEY",
  '<password>swordfish</password> <a key="YOUR_KEY"/>',
  "PW=Tr0ub[ador KEY=YOUR_KEY",
  'key = "YOUR_KEY" // the real one is hunter2',
  "KEY=$wordfish",
  `URL=https://${REAL}:YOUR_PASSWORD@host/`,
  `URL=https://app:YOUR_PASSWORD@host/hooks/${REAL}`,
  "URL=https://app:YOUR_PASSWORD@host/?password=swordfish",
  "URL=https://app:YOUR_PASSWORD@host/;password=swordfish",
  "URL=https://app:<pw>swordfish@host/",
  "URL=https://app:YOUR_PASSWORD@swordfish@host/",
  "URL=https://app:${PW:-swordfish}@host/",
  "URL=redis://:YOUR_PASSWORD@one,redis://:swordfish@two",
  "KEY=YOUR_KEY psql postgres://app:swordfish@host",
  "KEY=",
  "no value here",
])("a placeholder is not proved: %s", async (line) => {
  expect(await asPlaceholder(line)).toBe("refused:not_a_placeholder");
});

test("a finding with no line, or past the last one, proves no placeholder", async () => {
  for (const finding of [{ ...secret("docs/a.txt"), line: undefined }, secret("docs/a.txt", 9)]) {
    expect(verdictOf(await triageOne({ "docs/a.txt": "KEY=YOUR_KEY" }, finding, "placeholder_value"))).toBe(
      "refused:not_a_placeholder",
    );
  }
});

test("the placeholders policy opens installed files to that reason alone", async () => {
  const policy = { policy: "placeholders" };
  const path = "lib/config.test.js";
  expect(await asPlaceholder('key = "YOUR_KEY"', path, policy)).toBe("dismissed");
  expect(await asPlaceholder(`key = "${REAL}"`, path, policy)).toBe("stands:installed");
  expect(verdictOf(await triageOne({ [path]: 'key = "YOUR_KEY"' }, secret(path), "test_or_fixture", policy))).toBe(
    "refused:installed",
  );
});

test.each([
  ["on the reported line", secret("test/a.js", 2), "refused:live_secret"],
  ["anywhere, when no line is given", { ...secret("test/a.js"), line: undefined }, "refused:live_secret"],
  ["on the line of another rule", { ruleId: "eval", path: "test/a.js", line: 2 }, "refused:live_secret"],
  ["anywhere, when another rule gives no line", { ruleId: "R1", path: "test/a.js" }, "refused:live_secret"],
  [
    "on one of several files' lines",
    { path: "test/a.test.js", line: 1, related: [{ path: "test/a.js", line: 2 }] },
    "refused:live_secret",
  ],
  ["only in the report", { ...secret("test/a.js"), snippet: TOKEN }, "refused:live_secret"],
  ["on another line", secret("test/a.js", 1), "dismissed"],
])("a provider's token %s", async (_where, finding, verdict) => {
  const result = await triageOne(
    { "test/a.js": `const a = "x";\nconst b = "${TOKEN}";\n` },
    finding,
    "test_or_fixture",
  );
  expect(verdictOf(result)).toBe(verdict);
  expect(JSON.stringify(result)).not.toContain(TOKEN);
});

test.each([
  ["an assignment that wraps", `const token =\n  "${TOKEN}";\n`],
  ["a key block's header", `-----BEGIN ${"PRIVATE"} KEY-----\n${REAL}${REAL}\n-----END PRIVATE KEY-----\n`],
  ["a token that merely looks made up", `token = "ghp_${"abcdefghijklmnopqrstuvwxyz0123456789"}"\n`],
])("a secret is live when reported at %s", async (_what, text) => {
  const result = await triageOne({ "test/a.js": text }, secret("test/a.js"), "test_or_fixture");
  expect(verdictOf(result)).toBe("refused:live_secret");
});

test.each(["little", "big"])("a token is live in %s-endian UTF-16", async (order) => {
  const bytes = Buffer.from(`\ufefftoken = "${TOKEN}"\n`, "utf16le");
  const file = { base64: (order === "big" ? bytes.swap16() : bytes).toString("base64") };
  const result = await triageOne({ "test/a.txt": file }, secret("test/a.txt"), "test_or_fixture");
  expect(verdictOf(result)).toBe("refused:live_secret");
});

test.each([
  { ruleId: "github-pat" },
  { ruleId: "openai-key" },
  { ruleId: "high-entropy-string" },
  { message: "Secret found in source" },
  { message: "Exposed AWS key" },
])("%j is a rule that detects secrets", async (rule) => {
  const finding = { path: "docs/a.txt", line: 1, snippet: 'k = "hunter2"', value: "swordfish9", ...rule };
  const result = await triageOne({ "docs/a.txt": "KEY=YOUR_KEY\n" }, finding, "placeholder_value");
  expect(verdictOf(result)).toBe("dismissed");
  expect(JSON.stringify(result)).not.toMatch(/hunter2|swordfish9/);
});
