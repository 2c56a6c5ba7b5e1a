import { messageOf, TwokeyError } from "../domain/errors.js";
import { catchUp } from "./catalogue.js";
import { migrate } from "./migrations/migrate.js";
import type { Store } from "./store.js";

interface StoreOptions {
  /** Off, the database must exist, is not upgraded, and opening it writes nothing. */
  readonly create?: boolean;
  readonly clock?: () => Date;
}

/** `location` is a SQLite file's path or a postgres:// URL. */
export async function openStore(location: string, options: StoreOptions = {}): Promise<Store> {
  const { create = true, clock = () => new Date() } = options;
  let store: Store | undefined;
  try {
    store = { ...(await connect(location, create)), clock };
    await migrate(store, create);
    if (create) {
      await store.dispatcher.start();
      await catchUp(store);
    }
    return store;
  } catch (cause) {
    await store?.close();
    if (cause instanceof TwokeyError) throw cause;
    // Node reports a refusal by several addresses as an error with no message of its own.
    const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
    throw new TwokeyError("invalid_input", `${store?.label ?? location}: cannot open the database (${reason})`, {
      cause,
    });
  }
}

async function connect(location: string, create: boolean): Promise<Omit<Store, "clock">> {
  if (/^postgres(ql)?:\/\//i.test(location)) return (await import("./postgres.js")).openPostgres(location);
  if (location === "" || /^[a-z][a-z\d+]+:\/\//i.test(location)) {
    throw new TwokeyError("invalid_input", "--db: give a SQLite file's path or a postgres:// URL");
  }
  return (await import("./sqlite.js")).openSqlite(location, create);
}
