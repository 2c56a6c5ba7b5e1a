import type { KeyObject } from "node:crypto";
import { createAccess, holds } from "./access.js";
import { createAttestations } from "./attestations.js";
import { createAudit } from "./audit.js";
import { createCatalogue } from "./catalogue.js";
import type { ServiceConfig } from "./config.js";
import { createFeed } from "./feed.js";
import { createIntake, type IntakeOptions } from "./intake.js";
import { createJobs } from "./jobs.js";
import { createLinks } from "./links.js";
import { presenceOf } from "./presence.js";
import { type Reader, THE_PUBLIC } from "./reader.js";
import { createReviews } from "./reviews.js";
import { createRuns } from "./runs.js";
import type { Runtime } from "./runtime.js";
import { createSamples } from "./samples.js";
import type { Service } from "./service.js";

interface ServiceOptions extends IntakeOptions, Pick<ServiceConfig, "public" | "embedOrigins"> {
  readonly adminToken?: string | undefined;
  /** The first signs verdicts, and all are published. */
  readonly signingKeys?: readonly KeyObject[] | undefined;
}

export function createService(runtime: Runtime, options: ServiceOptions): Service {
  const { store, limits, model } = runtime;
  const config: ServiceConfig = {
    public: options.public,
    embedOrigins: options.embedOrigins,
    policies: options.policies.map(({ name }) => name),
    model: model.classifier?.id ?? null,
    limits,
  };
  const access = createAccess(store, config, options.adminToken);
  const shared = {
    config,
    ...access,
    ...createIntake(runtime, options),
    ...createJobs(store, access, options.onJobs),
    ...createFeed(store),
  };
  const seenBy = (reader: Reader): Service => {
    const runs = createRuns(runtime, reader);
    return {
      ...shared,
      ...runs,
      ...createAudit(store, reader),
      ...createReviews(store, runs),
      ...createSamples(store, runs, reader),
      ...createCatalogue(store, runs, reader),
      ...createLinks(store, runs),
      ...createAttestations(store, runs, options.signingKeys ?? []),
      as,
    };
  };
  const as: Service["as"] = (caller, request) =>
    seenBy({ name: caller?.name ?? THE_PUBLIC.name, seesNotes: holds(caller, "read"), signal: presenceOf(request) });
  return seenBy(THE_PUBLIC);
}
