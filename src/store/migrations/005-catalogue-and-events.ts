import { type Migration, sql } from "kysely";
import type { Engine } from "../store.js";

// Databases in use were made by this file, so it never changes. Add a migration instead.

export function catalogueAndEventsMigration(engine: Engine): Migration {
  const [bytewise, serial, keyed] =
    engine === "sqlite"
      ? ["text", "integer primary key autoincrement", "without rowid"]
      : ['text collate "C"', "bigserial primary key", ""];
  const statements = [
    `create table run_order (seq bigint primary key, subject_key text not null, rank ${bytewise} not null,
      version text) ${keyed}`,
    "create index run_order_by_rank on run_order (subject_key, rank, seq)",
    `create table artifacts (subject_key text primary key, sort_name ${bytewise} not null, search text not null,
      seq bigint not null, rank text not null, badge text not null, indexed integer not null) ${keyed}`,
    "create index artifacts_by_name on artifacts (sort_name, search, seq)",
    "create index artifacts_by_run on artifacts (seq)",
    "create index artifacts_by_badge on artifacts (badge, sort_name)",
    `create table finding_groups (severity text not null, outcome text not null, seq bigint not null,
      position integer not null, rule text not null, findings text not null,
      primary key (severity, outcome, seq, position)) ${keyed}`,
    "create index finding_groups_by_rule on finding_groups (rule, severity, outcome, seq, position)",
    `create table events (id ${serial}, at text not null, type text not null, data text not null)`,
    "create index events_by_type on events (type, id)",
    `create table webhooks (id text primary key, at text not null, token text not null, url text not null,
      secret text not null, types text not null, last_event bigint not null)`,
    `create table deliveries (id text primary key, webhook text not null, event bigint not null, status text not null,
      tries integer not null, due bigint, attempts text not null)`,
    "create unique index deliveries_by_webhook on deliveries (webhook, event)",
    "create index deliveries_due on deliveries (due)",
    `create table links (number ${serial}, id text not null unique, sha256 text not null unique, at text not null,
      token text not null, target text not null, expires_at text, revoked_at text)`,
  ];
  return {
    async up(db) {
      for (const statement of statements) await sql.raw(statement).execute(db);
    },
  };
}
