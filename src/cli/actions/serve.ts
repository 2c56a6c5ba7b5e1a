import { TwokeyError } from "../../domain/errors.js";
import { digestPolicy, loadPolicy } from "../../policy/load-policy.js";
import type { Policy } from "../../policy/schema.js";
import { createApp } from "../../server/app.js";
import { createService } from "../../server/create-service.js";
import { JobWorker } from "../../server/job-worker.js";
import { listen } from "../../server/listen.js";
import type { Policies } from "../../server/work/intake-tasks.js";
import type { Store } from "../../store/store.js";
import { createToken, listTokens } from "../../store/tokens.js";
import type { ProcessFlags } from "../service-options.js";
import { environmentToken, runProcess } from "../service-process.js";
import { loadSigningKeys } from "../signing-keys.js";

export interface ServeFlags extends ProcessFlags {
  readonly port: number;
  readonly public?: boolean;
  readonly policy: string;
  readonly allowPolicy?: string[];
  readonly embedOrigin?: string[];
  readonly signingKey?: string[];
  readonly worker: boolean;
  readonly maxBody?: number;
  readonly rateLimit?: number;
}

export async function serveAction(flags: ServeFlags): Promise<void> {
  const policies = installPolicies(flags);
  const adminToken = environmentToken();
  await runProcess("serve", flags, async (runtime) => {
    const worker = flags.worker ? new JobWorker(runtime) : undefined;
    const service = createService(runtime, {
      public: flags.public === true,
      embedOrigins: flags.embedOrigin ?? [],
      policies,
      adminToken,
      signingKeys: await loadSigningKeys(flags.signingKey, runtime.store),
      onJobs: (change) => worker?.notice(change),
    });
    if (adminToken === undefined) await printFirstToken(runtime.store);
    else if (adminToken.length < 16) runtime.log.warn("TWOKEY_TOKEN is short enough to guess");
    const listener = await listen(createApp(runtime, service), flags.host, flags.port);
    console.log(`twokey is listening on ${listener.url}`);
    return { listener, worker };
  });
}

function installPolicies({ policy, allowPolicy = [] }: ServeFlags): Policies {
  const installed: [Policy, ...Policy[]] = [loadPolicy(policy)];
  for (const given of allowPolicy) {
    const loaded = loadPolicy(given);
    const namesake = installed.find(({ name }) => name === loaded.name);
    if (namesake === undefined) installed.push(loaded);
    else if (digestPolicy(namesake) !== digestPolicy(loaded)) {
      throw new TwokeyError("invalid_policy", `${given}: another installed policy is named ${loaded.name} too`);
    }
  }
  return installed;
}

async function printFirstToken(store: Store): Promise<void> {
  if ((await listTokens(store)).length > 0) return;
  try {
    console.log(`First admin token, shown this once: ${await createToken(store, "admin", ["admin"])}`);
  } catch (error) {
    // The name is taken: a server that started at the same moment has printed it.
    if (!(error instanceof TwokeyError)) throw error;
  }
}
