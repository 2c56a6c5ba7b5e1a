import { DEFAULT_LIMITS, type Limits } from "../domain/limits.js";

export interface ServiceLimits extends Limits {
  /** Bytes in one request. */
  readonly bodyBytes: number;
  /** For one token, or for one address without a token, in one process. */
  readonly requestsPerMinute: number;
}

export const DEFAULT_SERVICE_LIMITS: ServiceLimits = {
  ...DEFAULT_LIMITS,
  bodyBytes: 256 * 1024 ** 2,
  requestsPerMinute: 30_000,
};

export interface ServiceConfig {
  /** Whether anyone may read, raw reports apart. */
  readonly public: boolean;
  /** Origins that may frame the panel, such as https://registry.example. */
  readonly embedOrigins: readonly string[];
  /** The names of the installed policies, the default first. */
  readonly policies: readonly string[];
  /** The classifier's id. */
  readonly model: string | null;
  readonly limits: ServiceLimits;
}
