import { type Migration, sql } from "kysely";
import type { Engine } from "../store.js";

// Databases in use were made by this file, so it never changes. Add a migration instead.

const tables = (bytes: string): string[] => [
  "chain (seq bigint primary key, kind text not null, at text not null, digest text not null, hash text not null)",
  `runs (seq bigint primary key, id text not null unique, at text not null, token text not null,
    request_digest text not null, subject_key text, search text not null, badge text not null, model text,
    prompt_digest text, refused integer not null, dismissed integer not null, overview text not null)`,
  `documents (seq bigint not null, position integer not null, kind text not null, source text, name text,
    size bigint not null, sha256 text not null, primary key (seq, position))`,
  `parts (seq bigint not null, document integer not null, position integer not null, bytes ${bytes} not null,
    primary key (seq, document, position))`,
  `decisions (seq bigint not null, position integer not null, at text not null, outcome text not null,
    code text not null, reason text not null, rule text not null, scanner text not null, model text not null,
    count integer not null, findings text not null, primary key (seq, position))`,
  `remarks (seq bigint primary key, at text not null, kind text not null, token text not null,
    run_seq bigint not null, run_id text not null, subject_key text, fingerprint text not null, note text not null)`,
  `tokens (seq bigint primary key, at text not null, name text not null unique, sha256 text not null unique,
    scopes text not null)`,
  "revocations (seq bigint primary key, at text not null, name text not null unique)",
  "prunes (seq bigint primary key, at text not null, cutoff text not null)",
  "pruned (seq bigint not null, run_seq bigint primary key, run_id text not null)",
  "head (seq bigint not null, hash text not null)",
  `jobs (id text primary key, at text not null, token text not null, request_digest text not null,
    content_type text not null, policy text not null, status text not null, attempts integer not null,
    lease_until bigint not null, error text)`,
  `job_parts (id text not null, position integer not null, bytes ${bytes} not null, primary key (id, position))`,
  "answers (key text primary key, at text not null, value text not null)",
];

const INDEXES = [
  "runs_by_subject on runs (subject_key, seq)",
  "decisions_in_order on decisions (outcome, seq, position)",
  "decisions_totals on decisions (outcome, code, reason, rule, scanner, model, at, count, seq)",
  "remarks_by_run on remarks (run_seq)",
  "remarks_by_subject on remarks (subject_key)",
  "pruned_by_prune on pruned (seq)",
  "jobs_by_status on jobs (status, at)",
];

/** Each table of the record, with its unique keys. */
const KEYS: Record<string, string[][]> = {
  chain: [["seq"]],
  runs: [["seq"], ["id"]],
  documents: [["seq", "position"]],
  parts: [["seq", "document", "position"]],
  decisions: [["seq", "position"]],
  remarks: [["seq"]],
  tokens: [["seq"], ["name"], ["sha256"]],
  revocations: [["seq"], ["name"]],
  prunes: [["seq"]],
  pruned: [["run_seq"]],
};
const PRUNABLE = ["runs", "documents", "parts", "decisions"];
const REFUSAL = "'the twokey record is append-only'";
const NOT_PRUNED = "not exists (select 1 from pruned where run_seq = old.seq)";

function sqliteGuards(): string[] {
  const refuse = `begin select raise(abort, ${REFUSAL}); end`;
  return Object.entries(KEYS).flatMap(([table, keys]) => {
    const taken = keys.map(
      (key) => `exists (select 1 from ${table} where ${key.map((name) => `${name} = new.${name}`).join(" and ")})`,
    );
    const unlessPruned = PRUNABLE.includes(table) ? `when ${NOT_PRUNED}` : "";
    return [
      `create trigger ${table}_no_update before update on ${table} ${refuse}`,
      `create trigger ${table}_no_delete before delete on ${table} ${unlessPruned} ${refuse}`,
      // INSERT OR REPLACE deletes without firing delete triggers.
      `create trigger ${table}_no_replace before insert on ${table} when ${taken.join(" or ")} ${refuse}`,
    ];
  });
}

function postgresGuards(): string[] {
  return [
    `create function twokey_refuse() returns trigger language plpgsql as $$ begin raise exception ${REFUSAL}; end $$`,
    `create function twokey_refuse_unless_pruned() returns trigger language plpgsql set search_path from current as
      $$ begin if ${NOT_PRUNED} then raise exception ${REFUSAL}; end if; return old; end $$`,
    ...Object.keys(KEYS).flatMap((table) => [
      `create trigger ${table}_no_update before update or truncate on ${table} execute function twokey_refuse()`,
      `create trigger ${table}_no_delete before delete on ${table} for each row
        execute function ${PRUNABLE.includes(table) ? "twokey_refuse_unless_pruned" : "twokey_refuse"}()`,
    ]),
  ];
}

export function recordMigration(engine: Engine): Migration {
  const statements = [
    ...tables(engine === "sqlite" ? "blob" : "bytea").map((table) => `create table ${table}`),
    ...INDEXES.map((index) => `create index ${index}`),
    ...(engine === "sqlite" ? sqliteGuards() : postgresGuards()),
    `insert into head values (0, '${"0".repeat(64)}')`,
  ];
  return {
    async up(db) {
      for (const statement of statements) await sql.raw(statement).execute(db);
    },
  };
}
