import { randomBytes } from "node:crypto";
import { TwokeyError } from "../domain/errors.js";
import { withChain } from "./chain.js";
import { sha256, toColumn } from "./columns.js";
import type { Store } from "./store.js";
import { type Caller, SCOPES, type Scope } from "./views.js";

interface TokenInfo extends Caller {
  readonly createdAt: string;
  readonly revokedAt: string | null;
}

/** Returns the secret, of which only a hash is kept. It has 256 random bits, so a fast hash is enough. */
export async function createToken(store: Store, name: string, scopes: readonly string[]): Promise<string> {
  if (!/^[a-z\d][a-z\d._@-]{0,63}$/.test(name)) {
    throw new TwokeyError("invalid_input", "A token's name has up to 64 lower-case letters, digits and . _ @ -");
  }
  const known = SCOPES.filter((scope) => scopes.includes(scope));
  if (known.length === 0 || known.length !== new Set(scopes).size) {
    throw new TwokeyError("invalid_input", `A token needs one or more of these scopes: ${SCOPES.join(", ")}`);
  }
  const secret = `twokey_${randomBytes(32).toString("base64url")}`;
  await withChain(store, async (trx, append) => {
    if (await trx.selectFrom("tokens").select("name").where("name", "=", name).executeTakeFirst()) {
      throw new TwokeyError(
        "invalid_input",
        `The name "${name}" is taken. Records name their token, so none is reused.`,
      );
    }
    await append("token", (stamp) => ({
      tokens: [{ ...stamp, name, sha256: sha256(secret), scopes: known.join(",") }],
    }));
  });
  return secret;
}

export function revokeToken(store: Store, name: string): Promise<void> {
  return withChain(store, async (trx, append) => {
    const token = await trx.selectFrom("tokens").select("name").where("name", "=", toColumn(name)).executeTakeFirst();
    if (!token) throw new TwokeyError("invalid_input", `No token is named ${JSON.stringify(name)}.`);
    if (await trx.selectFrom("revocations").select("name").where("name", "=", name).executeTakeFirst()) return;
    await append("revocation", (stamp) => ({ revocations: [{ ...stamp, name }] }));
  });
}

export function listTokens(store: Store): Promise<TokenInfo[]> {
  return selectTokens(store);
}

export async function findToken(store: Store, secret: string): Promise<Caller | undefined> {
  const [token] = await selectTokens(store, sha256(secret));
  return token?.revokedAt === null ? { name: token.name, scopes: token.scopes } : undefined;
}

async function selectTokens({ db }: Store, hash?: string): Promise<TokenInfo[]> {
  const all = db
    .selectFrom("tokens")
    .leftJoin("revocations", "revocations.name", "tokens.name")
    .select(["tokens.name", "scopes", "tokens.at as createdAt", "revocations.at as revokedAt"])
    .orderBy("tokens.seq");
  const rows = await (hash === undefined ? all : all.where("sha256", "=", hash)).execute();
  return rows.map((row) => ({ ...row, scopes: row.scopes.split(",") as Scope[] }));
}
