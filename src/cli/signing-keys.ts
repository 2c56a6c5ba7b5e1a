import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import { existsSync, linkSync, rmSync, writeFileSync } from "node:fs";
import { TwokeyError } from "../domain/errors.js";
import type { Store } from "../store/store.js";
import { causeOf, readInput } from "./read-files.js";

/** The first signs. With no file named, a SQLite database gets a key beside it. */
export async function loadSigningKeys(files: readonly string[] | undefined, store: Store): Promise<KeyObject[]> {
  const hasFile = store.engine === "sqlite" && store.label !== ":memory:";
  const paths = files ?? (hasFile ? [madeIfMissing(`${store.label}.key`)] : []);
  return Promise.all(
    paths.map(async (path, at) => parseKey(path, (await readInput(path)).toString(), at === 0 ? "private" : "public")),
  );
}

/** A private key serves as its public one. */
export function parseKey(name: string, pem: string, type: "private" | "public"): KeyObject {
  const refusal = `${name}: is no Ed25519 ${type} key in PEM`;
  let key: KeyObject;
  try {
    key = type === "private" ? createPrivateKey(pem) : createPublicKey(pem);
  } catch (cause) {
    throw new TwokeyError("invalid_input", refusal, { cause });
  }
  if (key.asymmetricKeyType !== "ed25519") throw new TwokeyError("invalid_input", refusal);
  return key;
}

function madeIfMissing(path: string): string {
  if (existsSync(path)) return path;
  const draft = `${path}.${process.pid}`;
  try {
    const pem = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
    writeFileSync(draft, pem, { mode: 0o600, flush: true });
    // A link appears whole or not at all, and only one of two servers that start together can make it.
    linkSync(draft, path);
  } catch (cause) {
    const detail = `cannot be made (${causeOf(cause)}). Name a key with --signing-key`;
    if (!existsSync(path)) throw new TwokeyError("invalid_input", `${path}: ${detail}`, { cause });
  } finally {
    rmSync(draft, { force: true });
  }
  return path;
}
