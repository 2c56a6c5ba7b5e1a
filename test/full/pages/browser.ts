import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { listen } from "../../../src/server/listen.js";
import { openSite } from "../../server/web/site.js";

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath) throw new Error("chromium is not on PATH. Run .ci/tools/chromium.sh.");

const browser = await chromium.launch({
  executablePath,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
afterAll(() => browser.close());

export const WIDE = { width: 1280, height: 900 };
export const NARROW = { width: 360, height: 740 };

/** `faults` gathers script errors, and whatever the content security policy blocked. */
export async function openPage(options = {}) {
  const context = await browser.newContext({ viewport: WIDE, ...options });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  return { page, faults };
}

export async function serve(app) {
  const listener = await listen(app, "127.0.0.1", 0);
  onTestFinished(() => listener.close(Promise.resolve()));
  return listener.url;
}

export async function startSite(options = {}) {
  const site = await openSite(options);
  return { ...site, origin: await serve(site.app) };
}

/** From any page that asks for a token. */
export async function signIn(page, token) {
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Sign out" }).waitFor();
  // Keys that are pressed before the rest of the page is there go nowhere.
  await page.waitForLoadState();
}

export async function expectText(locator, text) {
  await expect.poll(async () => (await locator.innerText()).replace(/\s+/g, " "), { timeout: 30_000 }).toMatch(text);
}

/** With everything unfolded, nothing may be wider than the window, and axe-core may find nothing at all. */
export async function expectUsable(page) {
  await page.evaluate(() => {
    for (const fold of document.querySelectorAll("details:not(.menu)")) fold.open = true;
  });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const found = violations.map(({ id, nodes: [node] }) => `${id}: ${node.html} ${node.failureSummary}`);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect({ url: page.url(), found, overflows: overflow > 0 }).toEqual({ url: page.url(), found: [], overflows: false });
}
