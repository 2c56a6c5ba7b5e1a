import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { TwokeyClient } from "../../../src/client/index.js";
import { FINDINGS, requestOf, serviceFor } from "../../server/sample.js";
import { runCommand, startServer } from "../../support/server-process.mjs";
import { writeTree } from "../../support/trees.js";
import { PACKAGE, reportOf } from "../../support/triage.js";
import { modelForTest, newSqlite, PATIENCE, serverForTest, TOKEN } from "./cluster.js";

const saying = (code, words) => ({ code, [code === 2 ? "stderr" : "stdout"]: expect.stringContaining(words) });

test("the first start prints a token once, on loopback, and `token` manages others while it runs", async () => {
  const db = ["--db", newSqlite()];
  const first = await startServer([...db, "--model", "none"]);
  const admin = /twokey_\S+/.exec(first.output.stdout)[0];
  expect(await first.stop()).toBe(0);
  const { url, output, stop } = await startServer([...db, "--model", "none"]);
  onTestFinished(() => stop());
  expect(output.stdout).toMatch(/^twokey is listening on http:\/\/127\.0\.0\.1:\d+\n$/);
  await new TwokeyClient({ url, token: admin }).triage(requestOf());

  const token = (await runCommand(["token", "create", "ci", "--scope", "submit,read", ...db])).stdout.trim();
  const client = new TwokeyClient({ url, token });
  expect((await client.triage(requestOf())).submittedBy).toBe("ci");
  await runCommand(["token", "revoke", "ci", ...db]);
  await expect(client.runs()).rejects.toMatchObject({ status: 401 });
  expect((await runCommand(["token", "list", ...db])).stdout).toMatch(/^ci +submit,read +\S+Z +\S+Z$/m);

  const lines = output.stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ level: "info", msg: "run stored", token: "ci" }));
  expect(output.stderr + first.output.stderr).not.toContain("twokey_");
  expect(await runCommand(["serve", ...db, "--model", "none", "--port", new URL(url).port])).toMatchObject(
    saying(2, "cannot listen"),
  );
});

test("SIGTERM lets a run and a job finish", async () => {
  const [db, model] = [newSqlite(), await modelForTest()];
  const answer = model.hold();
  const { client, output, stop } = await serverForTest(db, model.flags);
  await client.enqueue(requestOf([FINDINGS[1]]));
  const run = client.triage(requestOf([FINDINGS[2]]));
  await vi.waitFor(() => expect(model.calls).toBeGreaterThan(1), PATIENCE);
  const stopped = stop();
  await vi.waitFor(() => expect(output.stderr).toContain("stopping"), PATIENCE);
  answer();
  expect(await stopped).toBe(0);
  expect((await run).counts.dismissed).toBe(1);
  expect(await runCommand(["verify", "--db", db])).toMatchObject(saying(0, "Records: 2."));
});

test("an upload that declares too much gets 413 with none of it sent, and bad input from a thread keeps its cause", async () => {
  const { url, client } = await serverForTest(newSqlite(), [
    "--model",
    "none",
    "--max-body",
    "1MB",
    "--max-findings",
    "2",
  ]);
  const headers = {
    authorization: `Bearer ${TOKEN}`,
    "content-type": "application/json",
    "content-length": 2 ** 20 + 1,
  };
  const upload = request(`${url}/v1/triage`, { method: "POST", headers }).on("error", () => {});
  upload.flushHeaders();
  expect((await once(upload, "response"))[0].statusCode).toBe(413);
  upload.destroy();
  await expect(client.triage(requestOf())).rejects.toMatchObject({ status: 422, code: "limit_exceeded" });
});

test("a client that is still sending gets to read its refusal", async () => {
  const { url, client } = await serverForTest(newSqlite(), ["--model", "none", "--max-body", "1MB"]);
  const body = Buffer.alloc(16 * 1024 ** 2);
  for (let count = 0; count < 5; count++) {
    await expect(client.enqueue({}, { files: { artifact: new Blob([body]) } })).rejects.toMatchObject({ status: 413 });
  }
  // Many HTTP libraries read nothing until they have sent it all.
  const head = `POST /v1/triage HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${TOKEN}\r\nContent-Type: application/json`;
  for (const framing of [
    `Content-Length: ${body.length}\r\n`,
    `Transfer-Encoding: chunked\r\n\r\n${body.length.toString(16)}`,
  ]) {
    const socket = connect({ host: "127.0.0.1", port: new URL(url).port, allowHalfOpen: true });
    socket.write(`${head}\r\n${framing}\r\n`);
    await once(socket.end(body), "finish");
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413 /);
  }
});

test.each([
  ["an edited row", "drop trigger runs_no_update; update runs set badge = 'clean'", "was changed"],
  ["a removed row", "drop trigger decisions_no_delete; delete from decisions where outcome = 'refused'", "was changed"],
  ["a removed link", "drop trigger chain_no_delete; delete from chain where seq = 2", "Links are missing"],
])("%s fails verify", async (_, statements, fault) => {
  const db = newSqlite();
  const { record } = await (await serviceFor({ db })).client.triage(requestOf());
  expect(await runCommand(["verify", "--db", db, "--head", record])).toMatchObject(saying(0, `Head: ${record}`));
  new Database(db).exec(statements).close();
  expect(await runCommand(["verify", "--db", db])).toMatchObject(saying(1, fault));
});

test("verify replays a result or a stored run, leaves reinstatements out, and names what differs", async () => {
  const db = newSqlite();
  const { client } = await serviceFor({ db });
  const { id } = await client.triage(requestOf());
  await client.reinstate(id, "f2", "Real.");
  const files = writeTree({
    "run.json": JSON.stringify(await client.run(id)),
    "report.json": reportOf(FINDINGS).content,
  });
  const [result, report] = [join(files, "run.json"), join(files, "report.json")];
  const same = writeTree(PACKAGE);
  const shipsTests = writeTree({ ...PACKAGE, "package.json": '{"name":"sample","version":"1.0.0"}' });

  expect(await runCommand(["verify", result, report, "--artifact", same])).toMatchObject(saying(0, "same outcomes"));
  expect(await runCommand(["verify", "--db", db, "--run", id, "--artifact", same])).toMatchObject(
    saying(0, "same outcomes"),
  );
  const differing = await runCommand(["verify", "--db", db, "--run", id, "--artifact", shipsTests]);
  expect(differing).toMatchObject(saying(1, "f2 EVAL test/a.test.js: stored dismissed"));
  expect(differing.stdout).toContain("digest of artifact");

  writeFileSync(result, readFileSync(result, "utf8").replace('"outcome":"refused"', '"outcome":"dismissed"'));
  expect(await runCommand(["verify", result, report, "--artifact", same])).toMatchObject(saying(1, "f3 CURL"));
  expect(await runCommand(["verify", report, "--artifact", same])).toMatchObject(saying(2, "is not a twokey result"));
  expect(await runCommand(["verify", "--db", `${db}.typo`])).toMatchObject(saying(2, "cannot open the database"));
});

test("prune keeps 24 months unless told otherwise", async () => {
  const db = newSqlite();
  let days = 0;
  const { client } = await serviceFor({ db, clock: () => new Date(Date.now() - days * 86_400_000) });
  for (days of [735, 725, 0]) await client.triage(requestOf());
  expect(await runCommand(["prune", "--db", db, "--retention", "12", "--dry-run"])).toMatchObject(
    saying(0, "Would remove 2 runs"),
  );
  expect(await runCommand(["prune", "--db", db])).toMatchObject(saying(0, "Removed 1 run "));
  expect(await runCommand(["verify", "--db", db])).toMatchObject(saying(0, "Runs pruned: 1, all stored before"));
});
