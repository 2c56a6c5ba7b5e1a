import { createHash } from "node:crypto";
import { inBatches } from "./batches.js";
import { sha256 } from "./columns.js";
import { storageFault } from "./faults.js";
import type { Db, Store } from "./store.js";
import type { RecordKind, Tables } from "./tables.js";

export type Link = Tables["chain"];
export const GENESIS = "0".repeat(64);

/** The columns that a digest covers, in order. Stored hashes depend on this, so entries never change. */
export const COVERED = {
  runs: [
    "seq",
    "id",
    "at",
    "token",
    "request_digest",
    "subject_key",
    "search",
    "badge",
    "model",
    "prompt_digest",
    "refused",
    "dismissed",
    "overview",
  ],
  documents: ["seq", "position", "kind", "source", "name", "size", "sha256"],
  parts: ["seq", "document", "position", "bytes"],
  decisions: ["seq", "position", "at", "outcome", "code", "reason", "rule", "scanner", "model", "count", "findings"],
  remarks: ["seq", "at", "kind", "token", "run_seq", "run_id", "subject_key", "fingerprint", "note"],
  tokens: ["seq", "at", "name", "sha256", "scopes"],
  revocations: ["seq", "at", "name"],
  prunes: ["seq", "at", "cutoff"],
  pruned: ["seq", "run_seq", "run_id"],
  samples: ["seq", "at", "id", "token", "request", "draw"],
  marks: ["seq", "at", "token", "sample_seq", "item", "verdict", "note"],
} as const satisfies { [Table in keyof Tables]?: readonly (keyof Tables[Table])[] };
export type RecordTable = keyof typeof COVERED;

/** The columns that each migration added. A row in which all of them are null, or missing, keeps its earlier digest. */
export const ADDED: { readonly [Table in RecordTable]?: readonly (readonly (keyof Tables[Table])[])[] } = {
  decisions: [
    ["overall", "installs"],
    ["severity", "narrowed"],
  ],
  remarks: [["verdict", "targets"]],
};

export const TABLES_OF: Readonly<Record<RecordKind, readonly RecordTable[]>> = {
  run: ["runs", "documents", "parts", "decisions"],
  remark: ["remarks"],
  token: ["tokens"],
  revocation: ["revocations"],
  prune: ["prunes", "pruned"],
  sample: ["samples"],
  mark: ["marks"],
};

/** One record. Each table's rows are in the order of its key. */
export type Rows = { [Table in RecordTable]?: readonly Tables[Table][] };

/** SHA-256 over one line of JSON a row: the table's name, then its values, with bytes replaced by their SHA-256. */
export async function digestRecord(kind: RecordKind, rows: Rows): Promise<string> {
  const digest = createHash("sha256");
  for (const table of TABLES_OF[kind]) {
    for await (const batch of inBatches<Record<string, unknown>>(rows[table] ?? [])) {
      for (const row of batch) {
        const values = COVERED[table].map((name) => (row[name] instanceof Uint8Array ? sha256(row[name]) : row[name]));
        const added = (ADDED[table] ?? []).map((names) => names.map((name) => row[name] ?? null));
        const last = added.findLastIndex((group) => group.some((value) => value !== null));
        values.push(...added.slice(0, last + 1).flat());
        digest.update(`${JSON.stringify([table, ...values])}\n`);
      }
    }
  }
  return digest.digest("hex");
}

export function hashLink(previous: string, { seq, kind, at, digest }: Omit<Link, "hash">): string {
  return sha256(JSON.stringify([previous, seq, kind, at, digest]));
}

export function nameLink({ seq, hash }: { seq: number; hash: string }): string {
  return `${seq}:${hash}`;
}

export type Append = (kind: RecordKind, rowsAt: (stamp: { seq: number; at: string }) => Rows) => Promise<Link>;

const lastWriter = new WeakMap<Store, Promise<unknown>>();

/** Runs `work` in a transaction, as the only writer of the record in any process. */
export function withChain<T>(store: Store, work: (trx: Db, append: Append) => Promise<T>): Promise<T> {
  const write = (): Promise<T> =>
    store.db.transaction().execute(async (trx) => {
      const head = trx.selectFrom("head").selectAll();
      let last = await (store.engine === "postgres" ? head.forUpdate() : head).executeTakeFirstOrThrow();
      return work(trx, async (kind, rowsAt) => {
        const stamp = { seq: last.seq + 1, at: store.clock().toISOString() };
        const rows = rowsAt(stamp);
        const unhashed = { ...stamp, kind, digest: await digestRecord(kind, rows) };
        const link = { ...unhashed, hash: hashLink(last.hash, unhashed) };
        for (const table of TABLES_OF[kind]) await insertRows(trx, table, rows[table] ?? []);
        await trx.insertInto("chain").values(link).execute();
        last = { seq: link.seq, hash: link.hash };
        await trx.updateTable("head").set(last).execute();
        return link;
      });
    });
  // Writers wait here and not in the database, where each would hold a connection that readers need.
  const written = (lastWriter.get(store) ?? Promise.resolve()).then(write, (error) => {
    // Were each to find out for itself, the last in line would wait for all their timeouts.
    if (storageFault(error) === "unavailable") throw error;
    return write();
  });
  const forget = (): unknown => lastWriter.get(store) === written && lastWriter.delete(store);
  lastWriter.set(store, written);
  return written.finally(forget);
}

async function insertRows(trx: Db, table: RecordTable, rows: readonly Tables[RecordTable][]): Promise<void> {
  for await (const batch of inBatches(rows)) await trx.insertInto(table).values(batch).execute();
}
