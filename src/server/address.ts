import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";

/** The peer's address. Forwarding headers are anyone's to write, so they are not read. */
export function addressOf(c: Context): string | undefined {
  return (c.env as Partial<HttpBindings> | undefined)?.incoming?.socket.remoteAddress;
}

/** The origin that the caller used, also behind a proxy that ends TLS. */
export function originOf(c: Context): string {
  const { protocol, host } = new URL(c.req.url);
  return `${c.req.header("x-forwarded-proto")?.startsWith("https") ? "https:" : protocol}//${host}`;
}
