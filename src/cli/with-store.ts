import { messageOf, TwokeyError } from "../domain/errors.js";
import { storageFault } from "../store/faults.js";
import { openStore } from "../store/open-store.js";
import type { Store } from "../store/store.js";

/** For the commands that do one thing to a database and end. A mistyped path is an error unless `create` is set. */
export async function withStore<T>(location: string, use: (store: Store) => Promise<T>, create = false): Promise<T> {
  const store = await openStore(location, { create });
  try {
    return await use(store);
  } catch (cause) {
    const fromDatabase = cause instanceof Error && ("severity" in cause || cause.name === "SqliteError");
    if (!fromDatabase && storageFault(cause) === undefined) throw cause;
    throw new TwokeyError("invalid_input", `${store.label}: ${messageOf(cause)}`, { cause });
  } finally {
    await store.close();
  }
}
