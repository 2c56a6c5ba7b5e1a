import { expect, test } from "vitest";
import { packAttachments, packConclusion, packRun } from "../../../src/store/pack-run.js";
import { recordRun } from "../../../src/store/record-run.js";
import { SubmissionConflict } from "../../../src/store/submissions.js";
import { verifyChain } from "../../../src/store/verify-chain.js";
import { requestOf } from "../../server/sample.js";

export function groupsContract(open) {
  async function recorder() {
    const { client, store } = await open();
    const result = await client.triage(requestOf());
    const { review, ...conclusion } = result;
    const attachments = packAttachments({ policy: {}, artifacts: [], reports: [] });
    const { packed } = await packRun(attachments, packConclusion(conclusion), review);
    const record = (id, requestDigest = "same", run = packed) =>
      recordRun(store, { id, token: "admin", requestDigest }, run);
    const stored = async () => (await client.runs()).items.map(({ id }) => id).filter((id) => id !== result.id);
    return { store, packed, record, stored };
  }

  test("runs that arrive together are each stored once, in order", async () => {
    const { store, record, stored } = await recorder();
    expect(await Promise.all(["a", "b", "a", "c"].map((id) => record(id)))).toEqual([true, true, false, true]);
    expect(await stored()).toEqual(["c", "b", "a"]);
    expect((await verifyChain(store)).faults).toEqual([]);
  });

  test("a run that cannot be stored costs those that arrived with it nothing", async () => {
    const { store, packed, record, stored } = await recorder();
    const broken = { ...packed, parts: [...packed.parts, ...packed.parts] };
    const outcomes = await Promise.allSettled([
      record("a"),
      record("a", "other"),
      record("b", "x", broken),
      record("c"),
    ]);
    expect(outcomes).toMatchObject([
      { value: true },
      { reason: expect.any(SubmissionConflict) },
      { status: "rejected" },
      { value: true },
    ]);
    expect(await stored()).toEqual(["c", "a"]);
    expect((await verifyChain(store)).faults).toEqual([]);
  });
}
