import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/open-store.js";
import { serviceFor } from "../server/sample.js";
import { scratchFolder } from "../support/trees.js";
import { releasedDatabase, upgradeContract } from "./contract/upgrade.js";
import { storeContract } from "./contract.js";

const newPath = () => join(scratchFolder(), "twokey.db");

storeContract(newPath);

test("INSERT OR REPLACE cannot stand in for an update", async () => {
  const { store } = await serviceFor();
  const replace = sql`insert or replace into tokens select 99, at, name, 'other', 'admin' from tokens where name = 'read'`;
  await expect(replace.execute(store.db)).rejects.toThrow("append-only");
});

test.skipIf(process.platform === "win32")("a new file is its owner's alone", async () => {
  const path = newPath();
  await (await openStore(path)).close();
  expect(statSync(path).mode & 0o077).toBe(0);
});

test("a mistyped path is an error, and makes no file", async () => {
  const path = newPath();
  await expect(openStore(path, { create: false })).rejects.toThrow(`${path}: cannot open the database`);
  expect(existsSync(path)).toBe(false);
});

test("a file that is no database is named", async () => {
  const path = newPath();
  writeFileSync(path, "Notes, and no database at all.");
  await expect(openStore(path)).rejects.toThrow(`${path}: cannot open the database (file is not a database)`);
});

test("another kind of URL is refused without being echoed", async () => {
  await expect(openStore("mysql://user:secret@127.0.0.1/db")).rejects.toThrow(
    /^--db: give a SQLite file's path or a postgres:\/\/ URL$/,
  );
});

upgradeContract(() => {
  const path = join(scratchFolder(), "twokey.db");
  writeFileSync(path, releasedDatabase("format-1.sqlite"));
  return path;
});
