import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { ADDED, COVERED, digestRecord, withChain } from "../../src/store/chain.js";
import { openStore } from "../../src/store/open-store.js";
import { retentionCutoff } from "../../src/store/prune.js";

const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const AT = "2026-01-01T00:00:00.000Z";

// Databases in use depend on what these tests spell out. If one fails, add a migration and leave the test alone.

test("a link is hashed as the manual says", async () => {
  const store = await openStore(":memory:", { clock: () => new Date(AT) });
  const bytes = Buffer.from("abc");
  const link = await withChain(store, (_, append) =>
    append("run", ({ seq }) => ({
      parts: [{ seq, document: 0, position: 0, bytes }],
      documents: [{ seq, position: 0, kind: "report", source: null, name: "é\\u0000", size: 3, sha256: "x" }],
    })),
  );
  const digest = sha256(`["documents",1,0,"report",null,"é\\\\u0000",3,"x"]\n["parts",1,0,0,"${sha256(bytes)}"]\n`);
  const hash = sha256(`["${"0".repeat(64)}",1,"run","${AT}","${digest}"]`);
  expect(link).toEqual({ seq: 1, kind: "run", at: AT, digest, hash });
  await store.close();
});

test("added columns are hashed unless all of a row's are null", async () => {
  const row = Object.fromEntries(COVERED.decisions.map((name, at) => [name, at]));
  const digestWith = (added) => digestRecord("run", { decisions: [{ ...row, ...added }] });
  const start = '["decisions",0,1,2,3,4,5,6,7,8,9,10';
  expect(await digestWith({})).toBe(sha256(`${start}]\n`));
  expect(await digestWith({ overall: null, installs: null })).toBe(sha256(`${start}]\n`));
  expect(await digestWith({ overall: 0, installs: null })).toBe(sha256(`${start},0,null]\n`));
  expect(await digestWith({ severity: "low", narrowed: 0 })).toBe(sha256(`${start},null,null,"low",0]\n`));
});

test("the digest covers these columns, which are all that the record has", async () => {
  const columns = {
    runs: "seq id at token request_digest subject_key search badge model prompt_digest refused dismissed overview",
    documents: "seq position kind source name size sha256",
    parts: "seq document position bytes",
    decisions: "seq position at outcome code reason rule scanner model count findings",
    remarks: "seq at kind token run_seq run_id subject_key fingerprint note",
    tokens: "seq at name sha256 scopes",
    revocations: "seq at name",
    prunes: "seq at cutoff",
    pruned: "seq run_seq run_id",
    samples: "seq at id token request draw",
    marks: "seq at token sample_seq item verdict note",
  };
  expect(Object.fromEntries(Object.entries(COVERED).map(([table, names]) => [table, names.join(" ")]))).toEqual(
    columns,
  );
  const store = await openStore(":memory:");
  const tables = await store.db.introspection.getTables();
  const actual = tables.map((table) => [table.name, table.columns.map(({ name }) => name).join(" ")]);
  expect(Object.fromEntries(actual)).toMatchObject({
    ...columns,
    decisions: `${columns.decisions} overall installs severity narrowed`,
    remarks: `${columns.remarks} verdict targets`,
  });
  expect(ADDED).toEqual({
    decisions: [
      ["overall", "installs"],
      ["severity", "narrowed"],
    ],
    remarks: [["verdict", "targets"]],
  });
  await store.close();
});

test.each([
  ["2026-12-25T10:00:00.000Z", 24, "2024-12-25T10:00:00.000Z"],
  ["2026-03-31T10:00:00.000Z", 1, "2026-02-28T10:00:00.000Z"],
  ["2028-02-29T10:00:00.000Z", 24, "2026-02-28T10:00:00.000Z"],
])("%s less %i months is %s", (now, months, cutoff) => {
  expect(retentionCutoff(new Date(now), months)).toBe(cutoff);
});
