import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { diagnose } from "../../src/classifier/diagnose.js";
import { doctorAction } from "../../src/cli/actions/doctor.js";
import { openStore } from "../../src/store/open-store.js";
import { host, KEY, SERVICES } from "../classifier/providers/services.js";
import { FAST } from "../classifier/support.js";
import { scratchFolder, writeTree } from "../support/trees.js";

const OPENAI = SERVICES[1];
const RIGHT = ["test_or_fixture", "documentation_or_example", "none", "none"];
const knowing = ({ rules }) =>
  rules.length === RIGHT.length
    ? OPENAI.reply(JSON.stringify({ answers: RIGHT.map((reason, at) => ({ id: at + 1, reason })) }))
    : undefined;
const outline = (checks) => checks.map(({ name, status }) => (status === "ok" ? name : `${name} ${status}`)).join(", ");

it.each([
  [knowing, "connection, key, model id, schema, answers, context size"],
  [() => "drop", "connection failed"],
  [() => OPENAI.badKey, "connection, key failed"],
  [() => OPENAI.retired, "connection, key, model id failed"],
  [() => ({ status: 400, body: "x is not a valid model ID" }), "connection, key, model id failed"],
  [() => ({ status: 400, body: "Bad request" }), "connection, schema failed"],
  [() => OPENAI.reply("Hello!"), "connection, key, model id, schema failed"],
  [() => OPENAI.reply('{"answers": []}'), "connection, key, model id, schema failed"],
  [() => OPENAI.tooLarge, "connection, key, model id, context size failed"],
  [() => undefined, "connection, key, model id, schema, answers failed, context size"],
  [(asked) => knowing(asked) ?? OPENAI.tooLarge, "connection, key, model id, schema, answers, context size failed"],
])("finds the step at which a server goes wrong (%#)", async (server, expected) => {
  const checks = await diagnose((await host(OPENAI, server)).classifier, FAST);
  expect(outline(checks)).toBe(expected);
  expect(JSON.stringify(checks)).not.toContain(KEY);
});

beforeEach(() => void vi.stubEnv("TWOKEY_CACHE_DIR", scratchFolder()));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

async function doctor(flags, isDatabaseNamed) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await doctorAction({ model: "none", format: "json", ...flags }, isDatabaseNamed);
  return [outline(JSON.parse(log.mock.lastCall[0])), process.exitCode];
}

it("passes with or without a database", async () => {
  const db = join(scratchFolder(), "twokey.db");
  expect(await doctor({ db }, false)).toEqual(["runtime, cache, database skipped, model skipped", undefined]);
  await (await openStore(db)).close();
  expect(await doctor({ db }, false)).toEqual(["runtime, cache, database, model skipped", undefined]);
});

it("reports every fault of the set-up in one go, and exits 1", async () => {
  const file = join(writeTree({ plain: "no folder and no database" }), "plain");
  vi.stubEnv("TWOKEY_CACHE_DIR", file);
  expect(await doctor({ db: file, model: "nonsense" }, true)).toEqual([
    "runtime, cache failed, database failed, model failed",
    1,
  ]);
});
