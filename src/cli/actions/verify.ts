import { messageOf, TwokeyError } from "../../domain/errors.js";
import { forTerminal } from "../../export/plain-text.js";
import type { Store } from "../../store/store.js";
import { verifyAndKeep, verifyChain } from "../../store/verify-chain.js";
import type { DatabaseFlags } from "../service-options.js";
import { withStore } from "../with-store.js";
import type { ReplayFlags } from "./replay.js";

export interface VerifyFlags extends DatabaseFlags, ReplayFlags {
  readonly head?: string;
  readonly run?: string;
  readonly keep?: boolean;
  readonly attestation?: string;
  readonly keys?: string;
  /** Whether --db was typed, and is no default. */
  readonly namesDb?: boolean;
}

export async function verifyAction(file: string | undefined, reports: string[], flags: VerifyFlags): Promise<void> {
  if ((flags.attestation ?? flags.keys) !== undefined) return verifySigned(file, flags);
  checkFlags(file, flags);
  // Checking the chain needs none of the pipeline.
  const replays = (): Promise<typeof import("./replay.js")> => import("./replay.js");
  const checkDatabase = async (store: Store): Promise<boolean> =>
    (await checkChain(store, flags)) &&
    (flags.run === undefined || (await replays()).replayRun(store, flags.run, flags));
  const holds = await (file === undefined
    ? withStore(flags.db, checkDatabase)
    : (await replays()).replayFile(file, reports, flags));
  if (!holds) process.exitCode = 1;
}

function refuse(message: string): never {
  throw new TwokeyError("invalid_input", message);
}

async function verifySigned(file: string | undefined, flags: VerifyFlags): Promise<void> {
  const { attestation, keys, head, run, published, sources, policy, install, serverJson } = flags;
  if (attestation === undefined || keys === undefined) refuse("--attestation and --keys go together");
  if (file ?? head ?? run ?? published ?? sources ?? policy ?? install ?? serverJson)
    refuse("--attestation takes only --keys, --artifact and --db");
  const signed = await (await import("./attestation.js")).checkAttestation(attestation, keys, flags);
  const holds =
    signed &&
    (!flags.namesDb || (await withStore(flags.db, (store) => checkChain(store, { ...flags, head: signed.head }))));
  if (!holds) process.exitCode = 1;
}

function checkFlags(file: string | undefined, flags: VerifyFlags): void {
  const { head, run, artifact, published, sources, policy, install, serverJson } = flags;
  if (file !== undefined && (run ?? head)) refuse("--run and --head are for a database, and not for a result's file");
  if (run !== undefined && policy !== undefined) refuse("--run replays with the stored policy, and takes no --policy");
  if ((file ?? run) === undefined) {
    if (artifact ?? sources ?? published ?? policy ?? install ?? serverJson)
      refuse("give a result's file or --run, to say what to replay");
  } else if ((artifact ?? sources) === undefined) refuse("give --artifact, the folder or archive that was scanned");
}

async function checkChain(store: Store, { head: earlierHead, keep }: VerifyFlags): Promise<boolean> {
  const verification = await verifyChain(store, earlierHead);
  const { head, records, prunedRuns, prunedBefore, faults } = verification;
  for (const fault of faults) console.log(forTerminal(fault));
  if (faults.length > 0) console.log("The chain is BROKEN.");
  else {
    console.log(`The chain holds. Records: ${records}.`);
    if (prunedBefore) console.log(forTerminal(`Runs pruned: ${prunedRuns}, all stored before ${prunedBefore}.`));
    if (earlierHead) console.log("It still holds the earlier head.");
    console.log(`Head: ${head}`);
  }
  // A replica, a read-only role or an older format can be verified all the same.
  if (keep !== false) {
    await verifyAndKeep(store, "the command line", verification).catch((error) =>
      console.error(forTerminal(`The result is not kept for the auditor's page: ${messageOf(error)}`)),
    );
  }
  return faults.length === 0;
}
