const FULL = /^(SQLITE_FULL|SQLITE_IOERR_(WRITE|FSYNC|SHMSIZE|TRUNCATE)|53100|ENOSPC)$/;
// PostgreSQL's classes: 08 connection, 53 resources, 57 operator intervention, 58 system; 25006 is a standby.
const UNAVAILABLE =
  /^(SQLITE_(BUSY|LOCKED|IOERR|CANTOPEN|READONLY).*|(08|53|57|58)...|25006|25P03|40P01|55P03|ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;
// node-postgres gives these no code.
const LOST_CONNECTION =
  /^(Connection terminated|timeout expired|timeout exceeded when trying to connect|Query read timeout|Client .*is not queryable)/;

/** Tells the faults of a database that may pass from mistakes in a program. */
export function storageFault(error: unknown): "full" | "unavailable" | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = "code" in error ? String(error.code) : "";
  if (FULL.test(code)) return "full";
  return UNAVAILABLE.test(code) || LOST_CONNECTION.test(error.message) ? "unavailable" : undefined;
}
