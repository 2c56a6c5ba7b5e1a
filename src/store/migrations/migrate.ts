import { type Migration, Migrator } from "kysely";
import { TwokeyError } from "../../domain/errors.js";
import type { Engine, Store } from "../store.js";
import { recordMigration } from "./001-record.js";
import { turnsAndManifestsMigration } from "./002-turns-and-manifests.js";
import { decisionsByInstallMigration } from "./003-decisions-by-install.js";
import { reviewsAndSamplesMigration } from "./004-reviews-and-samples.js";
import { catalogueAndEventsMigration } from "./005-catalogue-and-events.js";

const MIGRATIONS: Record<string, (engine: Engine) => Migration> = {
  "001-record": recordMigration,
  "002-turns-and-manifests": turnsAndManifestsMigration,
  "003-decisions-by-install": decisionsByInstallMigration,
  "004-reviews-and-samples": reviewsAndSamplesMigration,
  "005-catalogue-and-events": catalogueAndEventsMigration,
};

export const FORMAT_VERSION = Object.keys(MIGRATIONS).length;

/** Brings the format up to date. With `upgrade` off it only checks, and writes nothing. */
export async function migrate(store: Store, upgrade: boolean): Promise<void> {
  const version = await storedVersion(store);
  if (version === FORMAT_VERSION) return;
  if (version > FORMAT_VERSION) {
    const detail = `has format version ${version}, and this twokey knows ${FORMAT_VERSION}. Upgrade twokey.`;
    throw new TwokeyError("invalid_input", `${store.label}: ${detail}`);
  }
  if (!upgrade) {
    // Later formats have only added tables and optional columns, so the record of any can be read as it is.
    if (version > 0) return;
    throw new TwokeyError("invalid_input", `${store.label}: is no twokey database`);
  }
  const migrations = Object.fromEntries(Object.entries(MIGRATIONS).map(([name, make]) => [name, make(store.engine)]));
  const { error } = await new Migrator({
    db: store.db,
    provider: { getMigrations: async () => migrations },
    migrationTableName: "migrations",
    migrationLockTableName: "migrations_lock",
  }).migrateToLatest();
  if (error) throw error;
}

async function storedVersion({ db }: Store): Promise<number> {
  const tables = await db.introspection.getTables();
  if (!tables.some(({ name }) => name === "migrations")) return 0;
  return (await db.selectFrom("migrations").select("name").execute()).length;
}
