import type { Db } from "./store.js";

/** A request to triage. Its job and its run share the id, so a second try can never make a second run. */
export interface Submission {
  readonly id: string;
  /** The token's name. */
  readonly token: string;
  readonly requestDigest: string;
  /** Set by a worker. Its run is stored only while the job is open, so that a cancellation is final. */
  readonly asJob?: boolean;
}

/** The id belongs to a request with another body. */
export class SubmissionConflict extends Error {
  override readonly name = "SubmissionConflict";
}

/** Whether the submission has no run yet. A job that failed gives up its id. */
export async function isNew(db: Db, { id, requestDigest }: Submission): Promise<boolean> {
  const holders = await db
    .selectFrom("runs")
    .select((eb) => ["request_digest", eb.lit<number>(1).as("stored")])
    .where("id", "=", id)
    .unionAll(
      db
        .selectFrom("jobs")
        .select((eb) => ["request_digest", eb.lit<number>(0).as("stored")])
        .where("id", "=", id)
        .where("status", "!=", "failed"),
    )
    .execute();
  if (holders.some((holder) => holder.request_digest !== requestDigest)) throw new SubmissionConflict(id);
  return !holders.some((holder) => holder.stored);
}
