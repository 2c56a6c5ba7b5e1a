import type { Classifier } from "../domain/classifier.js";
import { TwokeyError } from "../domain/errors.js";
import { type Model, toClassifier } from "./model.js";

export interface ClassifierOptions {
  /** Defaults to the provider's usual environment variable. */
  readonly apiKey?: string | undefined;
  readonly baseUrl?: string | undefined;
  /** The most findings in one call to a hosted model. */
  readonly batchSize?: number | undefined;
  /** The most calls to a hosted model at one time. */
  readonly concurrency?: number | undefined;
  /** Hears how far the embedded model's download has come, in bytes. */
  readonly onDownload?: ((received: number, total: number) => void) | undefined;
  /** Read in place of `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
}

type Env = NonNullable<ClassifierOptions["env"]>;

const DEFAULT_GEMINI = "gemini-3.8-flash";
const SPECS = "gemini, gemini:ID, openai:ID, embedded, embedded:THRESHOLD or none";

/**
 * `spec` is `gemini[:ID]`, `openai:ID`, `embedded[:THRESHOLD]` or `none`. It defaults to Gemini when a key is set, else the
 * embedded model. Nothing is downloaded or sent until the first question.
 */
export async function createClassifier(
  spec?: string,
  options: ClassifierOptions = {},
): Promise<Classifier | undefined> {
  const env = options.env ?? process.env;
  const chosen = spec || (geminiKey(options, env) ? "gemini" : "embedded");
  if (chosen === "none") return undefined;
  for (const name of ["batchSize", "concurrency"] as const) {
    const value = options[name] ?? 1;
    if (!Number.isInteger(value) || value < 1) throw invalid(`${name} must be a whole number of at least 1.`);
  }
  return toClassifier(await createModel(chosen, options, env));
}

async function createModel(spec: string, options: ClassifierOptions, env: Env): Promise<Model> {
  // Only the first colon divides, since Ollama's ids hold one too.
  const [, provider, id] = /^(gemini|openai|embedded)(?::([\x21-\x7e]{1,200}))?$/.exec(spec) ?? [];
  if (provider === "embedded") return embedded(id, options, env);
  if (provider === "gemini") return gemini(id ?? DEFAULT_GEMINI, options, env);
  if (provider === "openai" && id !== undefined) return openAi(id, options, env);
  throw invalid(`Unknown model ${JSON.stringify(spec)}. Use ${SPECS}.`);
}

async function embedded(
  threshold: string | undefined,
  { baseUrl, onDownload }: ClassifierOptions,
  env: Env,
): Promise<Model> {
  if (baseUrl) throw invalid("A base URL needs a hosted model, such as --model openai:ID.");
  if (threshold !== undefined && !/^0\.\d+$/.test(threshold)) {
    throw invalid(`The embedded model's threshold must lie between 0 and 1, as in embedded:0.7.`);
  }
  const [{ embeddedModel }, { Encoder }] = [
    await import("./providers/embedded.js"),
    await import("./embedded/encoder.js"),
  ];
  return embeddedModel(new Encoder({ env, onDownload }), threshold === undefined ? undefined : Number(threshold));
}

async function gemini(model: string, options: ClassifierOptions, env: Env): Promise<Model> {
  const vertex = [env.GOOGLE_GENAI_USE_VERTEXAI, env.GOOGLE_GENAI_USE_ENTERPRISE].some((on) =>
    /^true$/i.test(on ?? ""),
  );
  const project = (vertex && env.GOOGLE_CLOUD_PROJECT) || undefined;
  const location = project && (env.GOOGLE_CLOUD_LOCATION || "global");
  // A key that happens to be in the environment must not take findings out of the project and its region.
  const apiKey = checkKey(project ? options.apiKey : geminiKey(options, env));
  if (apiKey === undefined && !vertex)
    throw invalid("Gemini needs a key. Set GEMINI_API_KEY, or use --model embedded.");
  const url = options.baseUrl || (vertex ? env.GOOGLE_VERTEX_BASE_URL : env.GOOGLE_GEMINI_BASE_URL);
  const baseUrl = url ? checkUrl(url) : undefined;
  return (await import("./providers/gemini.js")).geminiModel({
    ...options,
    model,
    apiKey,
    baseUrl,
    vertex,
    project,
    location,
  });
}

async function openAi(model: string, options: ClassifierOptions, env: Env): Promise<Model> {
  const apiKey = checkKey(options.apiKey || env.OPENAI_API_KEY);
  // No default address: a forgotten flag must not send findings meant for a local server to a third party.
  const url = options.baseUrl || env.OPENAI_BASE_URL;
  if (!url) {
    throw invalid(
      `openai:${model} needs --base-url or OPENAI_BASE_URL, such as http://localhost:11434/v1 or https://api.openai.com/v1.`,
    );
  }
  return (await import("./providers/openai.js")).openAiModel({ ...options, model, apiKey, baseUrl: checkUrl(url) });
}

function geminiKey(options: ClassifierOptions, env: Env): string | undefined {
  return options.apiKey || env.GOOGLE_API_KEY || env.GEMINI_API_KEY;
}

/** fetch would quote a malformed key in its error. */
function checkKey(key: string | undefined): string | undefined {
  const trimmed = key?.trim();
  if (trimmed && !/^[\x21-\x7e]+$/.test(trimmed))
    throw invalid("The API key holds a space or a character outside ASCII.");
  return trimmed || undefined;
}

function checkUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url === undefined || !/^https?:$/.test(url.protocol))
    throw invalid("The base URL must start with http:// or https://.");
  if (url.username || url.password) throw invalid("The base URL must hold no credentials. Set the API key instead.");
  return text;
}

function invalid(message: string): TwokeyError {
  return new TwokeyError("invalid_model", message);
}
