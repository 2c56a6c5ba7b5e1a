import { Problem } from "./problem.js";

/** Aborts when the client leaves, with a reason that the log does not take for a fault. */
export function presenceOf({ signal }: Request): AbortSignal {
  const presence = new AbortController();
  const leave = (): void => presence.abort(new Problem(499, "client_left", "The client left before the answer."));
  if (signal.aborted) leave();
  else signal.addEventListener("abort", leave, { once: true });
  return presence.signal;
}
