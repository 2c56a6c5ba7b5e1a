import { type Migration, sql } from "kysely";

// Databases in use were made by this file, so it never changes. Add a migration instead.

export function decisionsByInstallMigration(): Migration {
  const statements = [
    "alter table decisions add column overall integer",
    "alter table decisions add column installs text",
    // Rescans now reuse surveys, and would never ask for these again.
    "delete from manifests",
  ];
  return {
    async up(db) {
      for (const statement of statements) await sql.raw(statement).execute(db);
    },
  };
}
