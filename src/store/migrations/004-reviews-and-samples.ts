import { type Migration, sql } from "kysely";
import type { Engine } from "../store.js";

// Databases in use were made by this file, so it never changes. Add a migration instead.

function guards(engine: Engine, table: string, taken: string): string[] {
  if (engine === "postgres") {
    return [
      `create trigger ${table}_no_update before update or truncate on ${table} execute function twokey_refuse()`,
      `create trigger ${table}_no_delete before delete on ${table} for each row execute function twokey_refuse()`,
    ];
  }
  const refuse = "begin select raise(abort, 'the twokey record is append-only'); end";
  return [
    `create trigger ${table}_no_update before update on ${table} ${refuse}`,
    `create trigger ${table}_no_delete before delete on ${table} ${refuse}`,
    `create trigger ${table}_no_replace before insert on ${table} when exists (select 1 from ${table} where ${taken}) ${refuse}`,
  ];
}

export function reviewsAndSamplesMigration(engine: Engine): Migration {
  const statements = [
    "alter table remarks add column verdict text",
    "alter table remarks add column targets text",
    "alter table decisions add column severity text",
    "alter table decisions add column narrowed integer",
    `create table samples (seq bigint primary key, at text not null, id text not null unique, token text not null,
      request text not null, draw text not null)`,
    `create table marks (seq bigint primary key, at text not null, token text not null, sample_seq bigint not null,
      item integer not null, verdict text not null, note text not null)`,
    "create index marks_by_sample on marks (sample_seq, seq)",
    ...guards(engine, "samples", "seq = new.seq or id = new.id"),
    ...guards(engine, "marks", "seq = new.seq"),
    "create table verification (id integer primary key, result text not null)",
  ];
  return {
    async up(db) {
      for (const statement of statements) await sql.raw(statement).execute(db);
    },
  };
}
