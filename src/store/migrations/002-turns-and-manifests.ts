import { type Migration, sql } from "kysely";
import type { Engine } from "../store.js";

// Databases in use were made by this file, so it never changes. Add a migration instead.

export function turnsAndManifestsMigration(engine: Engine): Migration {
  const statements = [
    "alter table jobs add column turn integer not null default 0",
    "create index jobs_in_turn on jobs (status, turn, at)",
    "create index jobs_by_token on jobs (token, status, turn)",
    `create table manifests (key text primary key, at text not null,
      bytes ${engine === "sqlite" ? "blob" : "bytea"} not null)`,
  ];
  return {
    async up(db) {
      for (const statement of statements) await sql.raw(statement).execute(db);
    },
  };
}
