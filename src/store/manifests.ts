import type { Db, Store } from "./store.js";
import type { Tables } from "./tables.js";

export type KeptManifest = Omit<Tables["manifests"], "at">;

export async function findManifest({ db }: Store, key: string): Promise<Uint8Array | undefined> {
  return (await db.selectFrom("manifests").select("bytes").where("key", "=", key).executeTakeFirst())?.bytes;
}

export async function keepManifests({ clock }: Store, trx: Db, manifests: readonly KeptManifest[]): Promise<void> {
  for (const manifest of manifests) {
    const row = { ...manifest, at: clock().toISOString() };
    await trx
      .insertInto("manifests")
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
