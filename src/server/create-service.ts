import { createAccess } from "./access.js";
import { createAudit } from "./audit.js";
import type { ServiceConfig } from "./config.js";
import { createIntake, type IntakeOptions } from "./intake.js";
import { createRuns } from "./runs.js";
import type { Runtime } from "./runtime.js";
import type { Service } from "./service.js";

interface ServiceOptions extends IntakeOptions, Pick<ServiceConfig, "public" | "embedOrigins"> {
  readonly adminToken?: string | undefined;
}

export function createService(runtime: Runtime, options: ServiceOptions): Service {
  const { store, runner, limits, model } = runtime;
  const config: ServiceConfig = {
    public: options.public,
    embedOrigins: options.embedOrigins,
    policies: options.policies.map(({ name }) => name),
    model: model.classifier?.id ?? null,
    limits,
  };
  const reading = { ...createAccess(store, config, options.adminToken), ...createRuns(store, runner) };
  return { config, ...reading, ...createAudit(store, reading), ...createIntake(runtime, reading, options) };
}
