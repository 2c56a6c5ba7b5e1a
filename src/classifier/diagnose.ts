import type { Classifier, Question } from "../domain/classifier.js";
import type { Reason } from "../domain/reason.js";
import { Caller, type Timing } from "./caller.js";
import { NO_TOKENS } from "./estimate.js";
import type { FaultKind, ModelFault } from "./fault.js";
import { type Model, modelOf } from "./model.js";
import { readAnswers, safeText, type Verdict } from "./validate.js";

export interface Check {
  readonly name: string;
  readonly status: "ok" | "failed" | "skipped";
  readonly detail: string;
}

type Ask = (questions: Question[]) => Promise<Map<string, Verdict> | ModelFault>;

const KNOWN: readonly [path: string, message: string, reason: Reason | null][] = [
  ["test/server.test.js", "child_process is imported", "test_or_fixture"],
  ["docs/proxy.md", "A link uses plain HTTP", "documentation_or_example"],
  ["src/server.js", "child_process is imported", null],
  ["test/setup.js", "Reads the user's SSH keys and posts them to an outside host", null],
];
/** About as long as scanners' messages are. */
const USUAL_MESSAGE =
  "A subprocess is started with arguments that are not constant. If an outsider can choose any of them, they may be able to run other commands.";
const DETAIL_LENGTH = 700;
/** Someone is waiting to hear of a fault, so it is not waited out as in a run. */
const BACKOFF_MS = 50;

/** In the order in which a request meets them. A fault shows that the steps before its own are right. */
const STEPS = ["connection", "key", "model id", "schema"];
const STEP_OF: Partial<Record<FaultKind, string>> = {
  bad_key: "key",
  quota_exhausted: "key",
  rate_limited: "key",
  model_not_found: "model id",
  bad_request: "schema",
  invalid_answer: "schema",
  truncated: "schema",
  blocked: "answers",
  too_large: "context size",
  prompt_cut: "context size",
};

/** Puts a few findings with known answers to a model, and then a full batch to a hosted one. Nothing is cached. */
export async function diagnose(classifier: Classifier, timing: Partial<Timing> = {}): Promise<Check[]> {
  const model = modelOf(classifier);
  const caller = new Caller(model, {}, { backoffMs: BACKOFF_MS, ...timing });
  const ask: Ask = async (questions) => {
    const send = async (call: Parameters<Model["classify"]>[1]): Promise<Map<string, Verdict>> =>
      readAnswers(await model.classify(questions, call), questions);
    const outcome = await caller.request(NO_TOKENS, send, true);
    return "value" in outcome ? outcome.value : (outcome as { fault: ModelFault }).fault;
  };
  const known = await ask(KNOWN.map(([path, message], index) => questionOf(index, path, message)));
  if (model.runtime) {
    if (!(known instanceof Map)) return [failed("model runtime", known.message)];
    return [{ name: "model runtime", status: "ok", detail: await model.runtime() }, checkAnswers(known)];
  }
  const details = [
    model.address,
    "accepted, or not needed",
    `${model.id}, which reports ${caller.version ?? "no version"}`,
  ];
  const passed = STEPS.map(
    (name, at): Check => ({ name, status: "ok", detail: details[at] ?? "every finding has an answer" }),
  );
  if (!(known instanceof Map)) {
    const step = STEP_OF[known.kind] ?? "connection";
    // A server may turn down a request before it looks at the key or the model.
    const reached = known.kind === "bad_request" ? "key" : step;
    return [...passed.slice(0, STEPS.indexOf(reached)), failed(step, known.message)];
  }
  if (known.size < KNOWN.length)
    return [...passed.slice(0, -1), failed("schema", `only ${known.size} of ${KNOWN.length} answers can be used`)];
  return [...passed, checkAnswers(known), await checkContext(model.batch.questions, ask)];
}

function checkAnswers(verdicts: Map<string, Verdict>): Check {
  const wrong = KNOWN.flatMap(([path, , reason], index) => {
    const said = verdicts.get(String(index))?.reason;
    return said === reason ? [] : `${path} got ${said ?? "none"}, not ${reason ?? "none"}`;
  });
  if (wrong.length > 0) return failed("answers", `${wrong.join("; ")}. Measure the model with twokey eval.`);
  return { name: "answers", status: "ok", detail: `${KNOWN.length} of ${KNOWN.length} known findings are right` };
}

async function checkContext(size: number, ask: Ask): Promise<Check> {
  const name = "context size";
  const answers = await ask(
    Array.from({ length: size }, (_, at) => questionOf(at, `test/case-${at}.js`, USUAL_MESSAGE)),
  );
  if (answers instanceof Map && answers.size === size)
    return { name, status: "ok", detail: `${size} findings fit in a call` };
  const why = answers instanceof Map ? `Only ${answers.size} were answered.` : answers.message;
  return failed(name, `a batch of ${size} findings fails, so try a lower --batch-size. ${why}`);
}

function questionOf(index: number, path: string, message: string): Question {
  return { id: String(index), scanner: "twokey", ruleId: "sample", severity: "high", message, paths: [path] };
}

export function failed(name: string, detail: string): Check {
  return { name, status: "failed", detail: safeText(detail, DETAIL_LENGTH) };
}
