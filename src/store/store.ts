import type { Kysely, RawBuilder } from "kysely";
import type { Tables } from "./tables.js";

export type Engine = "sqlite" | "postgres";
export type Db = Kysely<Tables>;

/** An open database. The other files of this folder are functions on it. */
export interface Store {
  readonly engine: Engine;
  /** Its path or address, without a password. */
  readonly label: string;
  readonly db: Db;
  /** Milliseconds since 1970 on the database's clock, which all processes share. */
  readonly databaseTime: RawBuilder<number>;
  /** The time that records are stamped with. */
  readonly clock: () => Date;
  readonly dispatcher: Dispatcher;
  readonly timetable: Timetable;
  /** From now on, a database that stays silent for this long fails the query. */
  limitWaits(ms: number): void;
  close(): Promise<void>;
}

/** Hands each queued job to one worker. Every call joins the transaction that it is given. */
export interface Dispatcher {
  start(): Promise<void>;
  add(trx: Db, id: string, turn: number): Promise<void>;
  /** The job with the lowest turn, and the oldest of those. */
  take(trx: Db): Promise<string | undefined>;
  remove(trx: Db, id: string): Promise<void>;
}

/** Hands each webhook delivery to one worker when it is due. It works once the dispatcher has started. */
export interface Timetable extends Pick<Dispatcher, "take" | "remove"> {
  add(trx: Db, id: string, delayMs: number): Promise<void>;
}
