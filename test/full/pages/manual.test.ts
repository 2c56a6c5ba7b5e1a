import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { marked } from "marked";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../support/server-process.mjs";
import { scratchFolder } from "../../support/trees.js";
import { expectText, openPage, signIn } from "./browser.js";

const run = promisify(execFile);
const TWOKEY_TOKEN = "a-token-for-the-first-tasks";
const env = { ...process.env, TWOKEY_TOKEN, TWOKEY_MODEL: "embedded" };
const codeOf = (markdown) => marked.lexer(markdown).filter(({ type }) => type === "code");

test("the demo's output begins as the README says", async () => {
  const quoted = codeOf(readFileSync("README.md", "utf8")).find(({ lang }) => !lang).text;
  const { stdout } = await run("npm", ["run", "--silent", "demo"], { env });
  expect(stdout.slice(0, quoted.length)).toBe(quoted);
});

test("a registry, a reviewer and an auditor can do their first tasks as they are written", async () => {
  const manual = readFileSync("docs/first-tasks.md", "utf8");
  const folder = scratchFolder();
  cpSync("examples", join(folder, "examples"), { recursive: true });
  const { TWOKEY_CACHE_DIR } = process.env;
  const server = await startServer(["--db", join(folder, "twokey.db")], { TWOKEY_TOKEN, TWOKEY_CACHE_DIR });
  onTestFinished(() => server.stop());

  // The page's first block starts the service on a fixed port, which a test cannot count on.
  const send = codeOf(manual)[1].text.replaceAll("http://127.0.0.1:8080", server.url);
  await run("bash", ["-ec", send], { cwd: folder, env });
  const { score, counts } = JSON.parse(readFileSync(join(folder, "result.json"), "utf8"));
  expect(manual).toContain(`is \`${score.badge}\`, with ${counts.dismissed} of ${counts.total} findings dismissed`);

  const { page, faults } = await openPage();
  const main = page.getByRole("main");
  const unused = new Set(Array.from(manual.matchAll(/\*\*(.+?)\*\*/g), ([, label]) => label));
  const click = async (role, name, within = page) => {
    await (role ? within.getByRole(role, { name }) : within.getByText(name)).first().click();
    await page.waitForLoadState();
    unused.delete(name);
  };
  const expectLeft = async (count) => {
    await click("link", "Home");
    await click("link", "tide-mcp");
    await expectText(page.locator(".verdict"), `${count} of 15 findings`);
  };

  await page.goto(server.url);
  await signIn(page, TWOKEY_TOKEN);
  await expectLeft(7);
  await click("link", "command-injection");
  await page.getByLabel("Your note").fill("The station's name reaches a shell.");
  await click("button", "Real");
  await expectLeft(6);
  await click("link", "2 among the dismissals");
  const finding = page.locator(".finding").last();
  await finding.locator("> summary").click();
  await click(null, "Review this finding", finding);
  await finding.getByLabel("Your note").fill("Agents run this.");
  await click("button", "Reinstate", finding);
  await expectLeft(7);
  await click("link", "Inbox");
  await expectText(main, /0 appeals, 2 criticals/);

  await click("link", "Audit");
  await expectText(main, /1 refusal/);
  await click("link", "Dismissals");
  await click("button", "Draw a sample");
  await click("button", "Rightly dismissed", page.locator("#item-1"));
  await click("button", "Wrongly dismissed", page.locator("#item-2"));
  await expectText(page.locator("#rate"), /2 of 8 marked, 1 wrong Estimated rate 50% At most/);
  await click("link", "Decisions");
  await click("button", "Verify every record");
  await expectText(main, /Every record holds/);
  expect([[...unused], faults]).toEqual([[], []]);
});
