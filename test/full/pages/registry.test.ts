import { readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "tar";
import { expect, onTestFinished, test } from "vitest";
import { TwokeyClient } from "../../../src/client/index.js";
import { startLoopbackModel } from "../../support/loopback-model.mjs";
import { freePort } from "../../support/postgres.mjs";
import { launch, runCommand, startServer } from "../../support/server-process.mjs";
import { scratchFolder } from "../../support/trees.js";
import { expectText, expectUsable, NARROW, openPage, signIn, startSite } from "./browser.js";

const REGISTRY = "examples/registry/registry.mjs";

test("the example registry takes a package, is told by webhook, and shows its install's panel and badge", async () => {
  expect(readFileSync(REGISTRY, "utf8").split("\n").length).toBeLessThan(100);
  const [folder, port, model] = [scratchFolder(), await freePort(), await startLoopbackModel()];
  onTestFinished(model.close);
  const [db, archive, origin] = [join(folder, "twokey.db"), join(folder, "source.tgz"), `http://127.0.0.1:${port}`];
  await create({ cwd: "examples/tide-mcp", gzip: true, file: archive }, ["."]);
  const admin = "the-operator's-token";
  const server = await startServer(["--db", db, "--embed-origin", origin, ...model.flags], { TWOKEY_TOKEN: admin });
  onTestFinished(() => server.stop());
  const operator = new TwokeyClient({ url: server.url, token: admin });
  const { secret } = await operator.addWebhook({ url: `${origin}/webhook` });
  const token = (await runCommand(["token", "create", "registry", "--scope", "submit,read", "--db", db])).stdout.trim();
  const registry = launch(
    [],
    { TWOKEY_URL: server.url, TWOKEY_TOKEN: token, WEBHOOK_SECRET: secret, PORT: port },
    REGISTRY,
  );
  onTestFinished(() => registry.stop());

  const { page, faults } = await openPage();
  await page.goto(await registry.url);
  await page.getByLabel("Source archive").setInputFiles(archive);
  await page.getByLabel("server.json").setInputFiles("examples/registry/server.json");
  await page.getByLabel("reports").setInputFiles("examples/reports/code-scanner.json");
  const release = model.hold();
  await page.getByRole("button", { name: "Publish" }).click();
  const badgeWidth = () =>
    page
      .getByAltText("Raw scan")
      .evaluate(({ naturalWidth }) => naturalWidth)
      .catch(() => 0);
  // Until then the badge is the one that says "Not scanned".
  await expect.poll(badgeWidth, { timeout: 30_000 }).toBeGreaterThan(0);
  release();
  await page.getByText(/Checked, with [1-9]\d* dismissed/).waitFor();

  const panel = page.frameLocator("iframe");
  await expectText(panel.locator("h1"), "io.example/tide-mcp 1.4.0");
  await expectText(panel.locator("#installs"), /The verdict below is for the npm/);
  await expect.poll(badgeWidth).toBeGreaterThan(0);
  const badge = await fetch(await page.getByAltText("Raw scan").getAttribute("src"));
  expect((await badge.text()).toLowerCase()).toContain((await operator.artifacts()).items[0].badge);
  await panel.locator('#installs a.name:not([href*="npm"])').first().click();
  await expectText(panel.locator("#installs"), /The verdict below is for the (?!npm)/);
  expect((await fetch(`${server.url}/v1/artifacts`)).status).toBe(401);
  expect(faults).toEqual([]);
});

test("the catalogue is usable, and the API reference loads nothing from elsewhere", async () => {
  const site = await startSite();
  await site.send();
  const { page, faults } = await openPage();
  const origins = new Set();
  page.on("request", (request) => request.url().startsWith("http") && origins.add(new URL(request.url()).origin));
  await page.goto(`${site.origin}/reference`);
  await page.getByText("List artifacts, each with its current run").click();
  await page.getByText("A page of artifacts.").waitFor();
  expect([...origins]).toEqual([site.origin]);

  await page.goto(site.origin);
  await signIn(page, site.tokens.admin);
  await expectUsable(page);
  await page.setViewportSize(NARROW);
  await expectUsable(page);
  expect(faults).toEqual([]);
});
