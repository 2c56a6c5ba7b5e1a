import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { messageOf, TwokeyError } from "../domain/errors.js";

const LINGER_MS = 10_000;

export interface Listener {
  readonly url: string;
  /** Takes no more connections, and waits for open requests until `deadline` settles. */
  close(deadline: Promise<unknown>): Promise<void>;
}

export async function listen(app: OpenAPIHono, host: string, port: number): Promise<Listener> {
  // Longer than the 60 s after which load balancers drop an idle connection, so that they close first.
  const server = createServer(
    { keepAliveTimeout: 65_000 },
    getRequestListener(app.fetch, { overrideGlobalObjects: false }),
  );
  server.on("connection", closeLingering);
  // A body that was refused halfway has a reader that takes no more.
  server.on("request", (request, response) =>
    response.once("finish", () => request.removeAllListeners("data").resume()),
  );
  await once(server.listen(port, host), "listening").catch((cause: unknown) => {
    throw new TwokeyError("invalid_input", `cannot listen on ${host}, port ${port} (${messageOf(cause)})`, { cause });
  });
  const { address, family, port: bound } = server.address() as AddressInfo;
  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${bound}`,
    async close(deadline) {
      await Promise.race([deadline, once(server.close(), "close")]);
      server.closeAllConnections();
    },
  };
}

/**
 * Closing under a client that is still sending resets the connection, and it never reads its 413 or 429. So only this
 * side ends, and what still arrives is dropped for a while.
 */
function closeLingering(socket: Socket): void {
  socket.destroySoon = () => {
    const giveUp = setTimeout(() => socket.destroy(), LINGER_MS).unref();
    socket.end().once("close", () => clearTimeout(giveUp));
  };
}
