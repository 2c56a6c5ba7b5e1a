import type { Classifier, Question, RuleGroup } from "../domain/classifier.js";
import type { Prompt } from "./prompt.js";
import { readAnswers, readSummary } from "./validate.js";

export interface Metered {
  readonly input?: number | undefined;
  readonly output?: number | undefined;
  readonly version?: string | undefined;
}

export interface Call {
  readonly signal: AbortSignal;
  /** Reports what the call used. A truncated or blocked call is billed too. */
  meter(used: Metered): void;
}

/** A classifier, with what a review needs to batch, cache and meter it. Its answers are not yet validated. */
export interface Model {
  readonly id: string;
  /** Where requests go. One id may name different models on different servers. */
  readonly address?: string;
  readonly promptDigest: string | null;
  readonly batch: { readonly questions: number; readonly tokens: number };
  readonly concurrency: number;
  /** Set when each answer depends on its own question alone, so that all artifacts may share it. */
  readonly answersAlone?: boolean;
  /** Set when nothing that it reads leaves the process. */
  readonly inProcess?: boolean;
  /** The exact text that `classify` and `summarise` send. */
  readonly prompts?: {
    classify(questions: readonly Question[]): Prompt;
    summarise(groups: readonly RuleGroup[]): Prompt;
  };
  /** Slow one-time work, such as a download, which no call's timeout should cut short. */
  prepare?(): Promise<void>;
  /** The package that runs a model in this process. */
  runtime?(): Promise<string>;
  classify(questions: Question[], call: Call): Promise<unknown>;
  readonly summarise?: ((groups: RuleGroup[], call: Call) => Promise<unknown>) | undefined;
}

export const DEFAULT_BATCH = { questions: 60, tokens: 16_000 };
export const DEFAULT_CONCURRENCY = 4;

const models = new WeakMap<Classifier, Model>();

/** The public face of one of our providers. */
export function toClassifier(model: Model): Classifier {
  const { summarise } = model;
  const unmetered = (signal: AbortSignal): Call => ({ signal, meter: () => {} });
  const classifier: Classifier = {
    id: model.id,
    async classify(questions, signal) {
      await model.prepare?.();
      const answers = readAnswers(await model.classify(questions, unmetered(signal)), questions);
      return [...answers].map(([id, answer]) => ({ id, ...answer }));
    },
    ...(summarise && { summarise: async (groups, signal) => readSummary(await summarise(groups, unmetered(signal))) }),
  };
  models.set(Object.freeze(classifier), model);
  return classifier;
}

export function modelOf(classifier: Classifier): Model {
  return models.get(classifier) ?? adopt(classifier);
}

/** What a classifier is shown of the code. */
export interface Showing {
  /** The scanners' snippets. */
  readonly sendSnippets: boolean;
  /** The reported line of each finding's excerpt. */
  readonly sendExcerpts: boolean;
}

/** Code leaves the process only by choice. A model inside it sees the match unless told otherwise. */
export function showingFor(classifier: Classifier | undefined, chosen: Partial<Showing>): Showing {
  const inProcess = (classifier && models.get(classifier)?.inProcess) ?? false;
  const sendSnippets = chosen.sendSnippets ?? inProcess;
  return { sendSnippets, sendExcerpts: chosen.sendExcerpts ?? (inProcess && sendSnippets) };
}

/** Loads the model ahead of its first question. Rejects with a ModelFault when it cannot be loaded. */
export async function prepareClassifier(classifier: Classifier): Promise<void> {
  await modelOf(classifier).prepare?.();
}

/** A caller's own classifier gets copies, so nothing that it does to them reaches the result. */
function adopt(classifier: Classifier): Model {
  const summarise = classifier.summarise?.bind(classifier);
  const copy = <T extends { paths: string[] }>(item: T): T => ({ ...item, paths: [...item.paths] });
  return {
    id: classifier.id,
    promptDigest: null,
    batch: DEFAULT_BATCH,
    concurrency: DEFAULT_CONCURRENCY,
    classify: async (questions, { signal }) => classifier.classify(questions.map(copy), signal),
    summarise: summarise && (async (groups, { signal }) => summarise(groups.map(copy), signal)),
  };
}
