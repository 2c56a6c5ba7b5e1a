import type { KeyObject } from "node:crypto";
import { z } from "zod";
import { describeIssues, TwokeyError } from "../../domain/errors.js";
import { forTerminal } from "../../export/plain-text.js";
import { envelopeSchema, publicKeySchema, unseal } from "../../server/proof/envelope.js";
import { type Statement, statementSchema } from "../../server/proof/statement.js";
import { readInput } from "../read-files.js";
import type { WorkFlags } from "../service-options.js";
import { parseKey } from "../signing-keys.js";

const KEY_LIST = z.object({ items: z.array(publicKeySchema) });

/** What the envelope states, if one of the keys signed it and it is about the artifact. */
export async function checkAttestation(
  file: string,
  keyFile: string,
  flags: Partial<WorkFlags> & { artifact?: string },
): Promise<Statement["predicate"] | undefined> {
  const envelope = parse(file, await readInput(file), envelopeSchema, "DSSE envelope of an in-toto statement");
  const opened = unseal(envelope, await readKeys(keyFile));
  if (opened === undefined) return void console.log("The signature is NOT VALID for any of these keys.");
  const { subject, predicate } = parse(file, opened.payload, statementSchema, "twokey verdict");
  const { id, score, counts, dismissals, signedAt, head } = predicate;
  const name = [predicate.subject?.name ?? "Unnamed artifact", predicate.subject?.version].filter(Boolean).join(" ");
  const reinstated = dismissals.filter((each) => each.reinstated).length;
  const lines = [
    `The signature holds. Key: ${opened.keyid}.`,
    `${name}, run ${id}: ${score.badge}. Findings: ${counts.total}, dismissed: ${counts.dismissed}, of those reinstated: ${reinstated}.`,
    `Signed at ${signedAt}, with the head ${head}.`,
  ];
  for (const line of lines) console.log(forTerminal(line));
  if (flags.artifact === undefined) return predicate;

  const { isolated } = await import("../isolated.js");
  const input = { artifact: flags.artifact, reports: [] };
  const [given] = (await isolated(flags, "examineLocal", { input, digests: true })).artifacts;
  const isSame = subject.some(({ digest }) => `sha256:${digest.twokeyTree}` === given?.digest);
  console.log(isSame ? "It is about this artifact." : "It is about ANOTHER artifact.");
  return isSame ? predicate : undefined;
}

async function readKeys(file: string): Promise<KeyObject[]> {
  const bytes = await readInput(file);
  const pems = bytes.toString().trimStart().startsWith("-----")
    ? [bytes.toString()]
    : parse(file, bytes, KEY_LIST, "key in PEM, nor the answer of /v1/keys").items.map(({ pem }) => pem);
  return pems.map((pem) => parseKey(file, pem, "public"));
}

function parse<T>(file: string, bytes: Buffer, schema: z.ZodType<T>, what: string): T {
  try {
    return schema.parse(JSON.parse(bytes.toString()));
  } catch (cause) {
    // A parser's message quotes the file, which may be a private key.
    const why = cause instanceof z.ZodError ? describeIssues(cause.issues) : "not JSON";
    throw new TwokeyError("invalid_input", `${file}: is no ${what} (${why})`);
  }
}
