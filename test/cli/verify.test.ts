import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { verifyAction } from "../../src/cli/actions/verify.js";
import { openSite } from "../server/web/site.js";
import { writeTree } from "../support/trees.js";

test("verify keeps its result for the auditor, unless it is told not to or cannot", async () => {
  const db = join(writeTree({}), "twokey.db");
  const site = await openSite({ db });
  const run = await site.send();
  const [, error] = ["log", "error"].map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  onTestFinished(() => {
    vi.restoreAllMocks();
    process.exitCode = undefined;
  });
  const verify = async (flags) => {
    await verifyAction(undefined, [], { db, ...flags });
    return site.client.chain();
  };
  expect(await verify({ keep: false })).toMatchObject({ lastVerification: null });
  expect(await verify()).toMatchObject({ intact: true, lastVerification: { by: "the command line", faults: [] } });

  new Database(db).exec("drop trigger runs_no_update; update runs set badge = 'clean'").close();
  expect(await verify()).toMatchObject({ intact: false, lastVerification: { faults: [{ runId: run.id }] } });

  new Database(db).exec("drop table verification").close();
  await verifyAction(undefined, [], { db });
  expect(error).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("is not kept"));
});
