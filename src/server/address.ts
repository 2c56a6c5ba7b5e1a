import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";

/** The peer's address. Forwarding headers are anyone's to write, so they are not read. */
export function addressOf(c: Context): string | undefined {
  return (c.env as Partial<HttpBindings> | undefined)?.incoming?.socket.remoteAddress;
}
