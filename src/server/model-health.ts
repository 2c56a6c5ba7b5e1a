import type { Logger } from "pino";
import { isFatalFault, toFault } from "../classifier/fault.js";
import { prepareClassifier } from "../classifier/model.js";
import { openReview, type ReviewOptions } from "../classifier/review.js";
import type { Classifier, ModelUsage, Question } from "../domain/classifier.js";

export interface ModelSetup extends Pick<ReviewOptions, "budget" | "cache" | "timing"> {
  readonly classifier: Classifier | undefined;
  readonly sendSnippets: boolean;
  readonly sendExcerpts?: boolean;
}

interface ModelState {
  /** `degraded` passes by itself. `failed` lasts until the operator acts. */
  readonly status: "none" | "loading" | "ok" | "degraded" | "failed";
  readonly fault?: string;
}

const PROBE: Question = {
  id: "1",
  scanner: "twokey",
  ruleId: "probe",
  severity: "info",
  message: "A sample command in a guide.",
  paths: ["docs/guide.md"],
};

/** What this process last saw of the model. */
export class ModelHealth {
  state: ModelState = { status: "none" };
  readonly #model: ModelSetup;
  readonly #log: Logger;
  readonly #probeMs: number;
  #probe: NodeJS.Timeout | undefined;

  constructor(model: ModelSetup, log: Logger, probeMs = 30_000) {
    this.#model = model;
    this.#log = log;
    this.#probeMs = probeMs;
  }

  /** Loads the embedded model. A hosted one is not called until a run needs it. */
  async prepare(): Promise<void> {
    if (this.#model.classifier === undefined) return;
    this.state = { status: "loading" };
    try {
      await prepareClassifier(this.#model.classifier);
      this.state = { status: "ok" };
    } catch (error) {
      this.#fail(toFault(error));
    }
  }

  observe({ calls, failures }: ModelUsage): void {
    const fatal = failures.find(({ kind }) => isFatalFault(kind));
    const [passing] = failures;
    if (fatal) this.#fail(fatal);
    else if (passing) {
      this.#log.warn({ kind: passing.kind, detail: passing.message }, "the model failed on part of a run");
      if (this.state.status !== "failed") this.state = { status: "degraded", fault: passing.kind };
    } else if (calls > 0) {
      if (this.state.status !== "ok") this.#log.info("the model answers again");
      this.state = { status: "ok" };
    }
  }

  #fail({ kind, message }: { kind: string; message: string }): void {
    this.#log.error({ kind, detail: message }, "the model cannot be used, so findings are not reviewed");
    this.state = { status: "failed", fault: kind };
    this.#probeLater();
  }

  /** An unready process gets no runs, so it has to find out for itself when the model is back. */
  #probeLater(): void {
    this.#probe ??= setTimeout(async () => {
      if (this.state.status === "failed") {
        const review = openReview(this.#model.classifier, { scope: "probe", timing: this.#model.timing });
        await review.vote([PROBE]);
        this.observe(await review.usage());
      }
      this.#probe = undefined;
      if (this.state.status === "failed") this.#probeLater();
    }, this.#probeMs).unref();
  }
}
