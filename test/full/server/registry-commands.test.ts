import { generateKeyPairSync } from "node:crypto";
import { copyFileSync, cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TwokeyClient } from "../../../src/client/index.js";
import { openStore } from "../../../src/store/open-store.js";
import { runCommand, startServer } from "../../support/server-process.mjs";
import { scratchFolder } from "../../support/trees.js";

const TWOKEY_TOKEN = "a-token-for-this-test";

async function serve(db, ...flags) {
  const server = await startServer(["--db", db, "--model", "none", ...flags], { TWOKEY_TOKEN });
  onTestFinished(() => server.stop());
  const submit = (path, env = { TWOKEY_TOKEN }) => runCommand(["submit", path, "--url", server.url], env);
  return { ...server, submit, client: new TwokeyClient({ url: server.url, token: TWOKEY_TOKEN }) };
}

test("submit sends a folder, names the packages that fail, and stores none twice", async () => {
  const folder = scratchFolder();
  const packages = join(folder, "packages");
  for (const name of ["tide@2.0.0", "tide@1.0.0", "broken"]) {
    cpSync("examples/tide-mcp", join(packages, name, "artifact"), { recursive: true });
    cpSync("examples/reports", join(packages, name, "reports"), { recursive: true });
  }
  copyFileSync("examples/registry/server.json", join(packages, "tide@2.0.0/server.json"));
  writeFileSync(join(packages, "broken/reports/code-scanner.json"), "{");
  mkdirSync(join(packages, "empty"));
  const { client, submit } = await serve(join(folder, "twokey.db"));
  const first = await submit(packages);
  expect(first).toMatchObject({ code: 1, stderr: "Stored: 2. Failed: 2.\n" });
  expect(first.stdout).toContain("broken: FAILED: code-scanner.json");
  expect(first.stdout).toContain("empty: FAILED: must hold one archive");

  copyFileSync("examples/reports/code-scanner.json", join(packages, "broken/reports/code-scanner.json"));
  expect((await submit(packages)).stderr).toBe("Stored: 3. Failed: 1.\n");
  expect((await client.runs()).items).toHaveLength(3);
  const [, tide] = (await client.artifacts()).items;
  expect([tide.version, tide.installs.filter(({ chosen }) => chosen).map(({ id }) => id)]).toEqual([
    "2.0.0",
    ["npm:."],
  ]);
  expect(await submit(packages, { TWOKEY_TOKEN: "wrong" })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("The token is unknown"),
  });
});

test("a signed verdict is checked offline, outlives a rotation, and shows a history that was cut", async () => {
  const folder = scratchFolder();
  const file = (name, content) => {
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
    return join(folder, name);
  };
  const [db, rewritten] = [join(folder, "twokey.db"), join(folder, "other.db")];
  const first = await serve(db);
  const list = file("list.jsonl", { artifact: resolve("examples/tide-mcp"), reports: [resolve("examples/reports")] });
  const id = (await first.submit(list)).stdout.trim().replace("line 1: ", "");
  const envelope = await first.client.attestation(id);
  await first.stop();
  expect(statSync(`${db}.key`).mode & 0o077).toBe(0);
  expect(readFileSync(db, "latin1")).not.toContain(readFileSync(`${db}.key`, "utf8").split("\n")[1]);

  const newKey = file("new.pem", generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }));
  const second = await serve(db, "--signing-key", newKey, "--signing-key", `${db}.key`);
  const keys = file("keys.json", { items: await second.client.keys() });
  const [early, late] = [file("early.json", envelope), file("late.json", await second.client.attestation(id))];
  await second.stop();

  const verify = (signed, trusted, ...flags) =>
    runCommand(["verify", "--attestation", signed, "--keys", trusted, ...flags]);
  const refused = (words) => ({ code: 1, stdout: expect.stringContaining(words) });
  expect(await verify(early, keys, "--artifact", "examples/tide-mcp", "--db", db)).toMatchObject({ code: 0 });
  expect(await verify(late, newKey)).toMatchObject({ code: 0 });
  expect(await verify(early, newKey)).toMatchObject(refused("NOT VALID"));
  const payload = Buffer.from(Buffer.from(envelope.payload, "base64").toString().replace(id, "x")).toString("base64");
  expect(await verify(file("forged.json", { ...envelope, payload }), keys)).toMatchObject(refused("NOT VALID"));
  expect(await verify(early, keys, "--artifact", "examples/registry")).toMatchObject(refused("ANOTHER artifact"));
  await (await openStore(rewritten)).close();
  expect(await verify(early, keys, "--db", rewritten)).toMatchObject(refused("cut short or rewritten"));
  expect(await verify(keys, keys)).toMatchObject({ code: 2, stderr: expect.stringContaining("is no DSSE envelope") });
});
