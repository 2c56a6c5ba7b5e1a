import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "../../classifier/cache-folder.js";
import { type Check, diagnose, failed } from "../../classifier/diagnose.js";
import { fileCache } from "../../classifier/file-cache.js";
import { messageOf } from "../../domain/errors.js";
import { forTerminal } from "../../export/plain-text.js";
import { type ModelFlags, resolveModelOptions } from "../model-options.js";
import type { DatabaseFlags } from "../service-options.js";

export interface DoctorFlags extends ModelFlags, DatabaseFlags {
  readonly format: "text" | "json";
}

const SAID_NO = 1;

export async function doctorAction(flags: DoctorFlags, isDatabaseNamed: boolean): Promise<void> {
  const checks = [
    await attempt("runtime", checkRuntime),
    await attempt("cache", checkCache),
    isDatabaseNamed || existsSync(flags.db)
      ? await attempt("database", () => checkDatabase(flags.db))
      : skipped("database", `there is no ${flags.db} here, and only the service needs one`),
    ...(await checkModel(flags).catch((error) => [failed("model", messageOf(error))])),
  ];
  const lines = checks.map(({ name, status, detail }) => forTerminal(`${status.padEnd(8)}${name.padEnd(15)}${detail}`));
  console.log(flags.format === "json" ? JSON.stringify(checks, null, 2) : lines.join("\n"));
  if (checks.some(({ status }) => status === "failed")) process.exitCode = SAID_NO;
}

/** npm skips a native package that does not suit this Node, and says nothing. */
async function checkRuntime(): Promise<string> {
  const [{ parseSync }, { default: Sqlite }] = [await import("oxc-parser"), await import("better-sqlite3")];
  parseSync("a.js", "");
  new Sqlite(":memory:").close();
  return `Node ${process.versions.node}, with the JavaScript parser and SQLite`;
}

async function checkCache(): Promise<string> {
  const cache = fileCache(join(cacheFolder(), "answers.sqlite"), (message) => {
    throw new Error(message);
  });
  await cache.setMany(new Map([["doctor", "{}"]]));
  return `${cacheFolder()} can be written`;
}

async function checkDatabase(location: string): Promise<string> {
  const { withStore } = await import("../with-store.js");
  return withStore(location, async ({ db, label }) => {
    await db.selectFrom("runs").select("id").limit(1).execute();
    return `${label} can be read`;
  });
}

async function checkModel(flags: ModelFlags): Promise<Check[]> {
  const { classifier, timing } = await resolveModelOptions({ ...flags, cache: false });
  return classifier ? diagnose(classifier, timing) : [skipped("model", "there is none, so nothing can be dismissed")];
}

async function attempt(name: string, check: () => Promise<string>): Promise<Check> {
  try {
    return { name, status: "ok", detail: await check() };
  } catch (error) {
    return failed(name, messageOf(error));
  }
}

function skipped(name: string, detail: string): Check {
  return { name, status: "skipped", detail };
}
