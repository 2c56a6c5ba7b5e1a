// What the catalogue, the feed and a findings search cost at two sizes. BENCH_POSTGRES=1 measures PostgreSQL.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { triage } from "../dist/index.js";
import { subjectKey } from "../dist/store/columns.js";
import { openStore } from "../dist/store/open-store.js";
import { packAttachments, packConclusion, packRun } from "../dist/store/pack-run.js";
import { recordRun } from "../dist/store/record-run.js";
import { startServer } from "../test/support/server-process.mjs";
import { median } from "./median.mjs";

const SIZES = [1000, 10_000];
const VERSIONS = 10;
const ORIGINALS = 50;
const ROUNDS = 31;
const TWOKEY_TOKEN = "a-token-for-the-benchmark";

const QUERIES = {
  Catalogue: () => "artifacts",
  "Catalogue, by badge": () => "artifacts?badge=flagged",
  "Catalogue, search with one match": () => "artifacts?search=package-7.7-",
  "Feed, from its middle": (artifacts) => `events?after=${(artifacts * VERSIONS) / 2}`,
  "Findings, no filter": () => "findings",
  "Findings, by rule": () => "findings?rule=R7",
  "Findings, by severity and outcome": () => "findings?severity=critical&outcome=stands",
  "Findings, with no match": () => "findings?rule=R7&outcome=dismissed",
};

/** Real results of five findings each, over 50 rules. One in ten is flagged. */
async function template(n) {
  const findings = [0, 1, 2, 3, 4].map((at) => ({
    ruleId: `R${(n + at * 7) % 50}`,
    severity: at === 0 && n % 10 === 0 ? "critical" : ["high", "medium", "low"][at % 3],
    message: "Suspicious",
    path: at % 2 === 0 ? "lib/index.js" : "test/a.test.js",
  }));
  const files = {
    "package.json": '{"name":"a","version":"1.0.0","files":["lib"]}',
    "lib/index.js": "",
    "test/a.test.js": "",
  };
  const content = JSON.stringify({ scanner: { name: "scanner" }, findings });
  const { review, ...result } = await triage({ artifact: { files }, reports: [{ content }], subject: { name: "a" } });
  return (await packRun(packAttachments({ policy: {}, artifacts: [], reports: [] }), packConclusion(result), review))
    .packed;
}

/** What a copy changes in each column, where `n` is its number. */
const renamed = (column) => `replace(${column}, 'package-', 'package-' || n || '.')`;
const COPIED = {
  seq: `seq + n * ${ORIGINALS * VERSIONS}`,
  id: "id || '.' || n",
  subject_key: "subject_key || n",
  ...Object.fromEntries(["overview", "search", "sort_name", "data"].map((column) => [column, renamed(column)])),
};
const TABLES = ["chain", "runs", "documents", "parts", "run_order", "artifacts", "finding_groups", "events"];

/**
 * The store writes the first artifacts' runs, and SQL copies all their rows under other names. The copies' links do not
 * verify, which nothing measured here reads.
 */
async function fill(db, artifacts, templates) {
  const store = await openStore(db);
  const record = (n, version) => {
    const packed = templates[n % templates.length];
    const subject = { name: `package-${n}-mcp`, version };
    const overview = JSON.stringify({ ...JSON.parse(packed.run.overview), subject });
    const run = {
      ...packed.run,
      overview,
      subject_key: subjectKey(subject.name),
      search: `${subject.name} ${version}`,
    };
    const submission = { id: randomUUID(), token: "bench", requestDigest: "" };
    return recordRun(store, submission, { ...packed, run, outline: { ...packed.outline, subject } });
  };
  for (let minor = 0; minor < VERSIONS; minor++)
    await Promise.all(Array.from({ length: ORIGINALS }, (_, n) => record(n, `1.${minor}.0`)));
  const tables = await store.db.introspection.getTables();
  for (const table of TABLES) {
    const { columns } = tables.find(({ name }) => name === table);
    const names = columns.filter(({ name }) => table !== "events" || name !== "id").map(({ name }) => name);
    const copy = `with recursive copies (n) as (select 1 union all select n + 1 from copies where n + 1 < ${artifacts / ORIGINALS})
      insert into ${table} (${names}) select ${names.map((name) => COPIED[name] ?? name)} from copies cross join ${table}`;
    await sql.raw(copy).execute(store.db);
  }
  // Autovacuum would, at a real pace.
  if (store.engine === "postgres") await sql`analyze`.execute(store.db);
  await store.close();
}

export default async function catalogue() {
  const folder = mkdtempSync(join(tmpdir(), "twokey-bench-"));
  const postgres = process.env.BENCH_POSTGRES && (await (await import("../test/support/postgres.mjs")).startPostgres());
  const servers = [];
  try {
    const templates = await Promise.all(Array.from({ length: 50 }, (_, n) => template(n)));
    for (const artifacts of SIZES) {
      const db = postgres ? await postgres.newDatabase() : join(folder, `${artifacts}.db`);
      await fill(db, artifacts, templates);
      servers.push(await startServer(["--db", db, "--model", "none", "--log-level", "error"], { TWOKEY_TOKEN }));
    }
    const rows = [];
    for (const [name, pathFor] of Object.entries(QUERIES)) {
      const times = SIZES.map(() => []);
      let items;
      // The sizes take turns, so that a busy moment costs both alike.
      for (let round = 0; round < ROUNDS; round++) {
        for (const [at, { url }] of servers.entries()) {
          const started = performance.now();
          const response = await fetch(`${url}/v1/${pathFor(SIZES[at])}`, {
            headers: { authorization: `Bearer ${TWOKEY_TOKEN}` },
          });
          const body = await response.text();
          times[at].push(performance.now() - started);
          if (!response.ok) throw new Error(body);
          items = JSON.parse(body).items.length;
        }
      }
      const [small, large] = times.map(median);
      const note = `${(large / small).toFixed(2)} times the ${small.toFixed(1)} ms at a tenth; ${items} items`;
      rows.push({ name, size: "10,000 artifacts, 100,000 runs", value: large, unit: "ms", note });
    }
    return rows;
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    if (postgres) await postgres.remove();
    rmSync(folder, { recursive: true });
  }
}
