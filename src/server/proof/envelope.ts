import { createHash, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { z } from "zod";

// DSSE, with Ed25519 keys.

const PAYLOAD_TYPE = "application/vnd.in-toto+json";

export const envelopeSchema = z.object({
  payloadType: z.literal(PAYLOAD_TYPE),
  payload: z.string().describe("An in-toto statement, in base64."),
  signatures: z.array(z.object({ keyid: z.string().optional(), sig: z.string() })).max(100),
});
export type Envelope = z.infer<typeof envelopeSchema>;

export const publicKeySchema = z.object({
  keyid: z.string().describe("The SHA-256 of the key as SPKI."),
  algorithm: z.literal("ed25519"),
  pem: z.string(),
  active: z.boolean().describe("Whether it signs today. The others did earlier, or will."),
});
export type PublicKey = z.infer<typeof publicKeySchema>;

export function describeKey(key: KeyObject, active = false): PublicKey {
  const open = key.type === "private" ? createPublicKey(key) : key;
  const der = open.export({ type: "spki", format: "der" });
  const pem = open.export({ type: "spki", format: "pem" }).toString();
  return { keyid: createHash("sha256").update(der).digest("hex"), algorithm: "ed25519", pem, active };
}

function signedBytes(payload: Uint8Array): Buffer {
  return Buffer.concat([Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `), payload]);
}

export function seal(payload: Buffer, key: KeyObject): Envelope {
  const signature = { keyid: describeKey(key).keyid, sig: sign(null, signedBytes(payload), key).toString("base64") };
  return { payloadType: PAYLOAD_TYPE, payload: payload.toString("base64"), signatures: [signature] };
}

/** Undefined unless one of the keys signed it. The envelope's own `keyid` is only a hint, so all are tried. */
export function unseal(envelope: Envelope, keys: readonly KeyObject[]): { payload: Buffer; keyid: string } | undefined {
  const payload = Buffer.from(envelope.payload, "base64");
  const bytes = signedBytes(payload);
  const key = keys.find((each) =>
    envelope.signatures.some(({ sig }) => verify(null, bytes, each, Buffer.from(sig, "base64"))),
  );
  return key && { payload, keyid: describeKey(key).keyid };
}
