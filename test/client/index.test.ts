import { expect, test, vi } from "vitest";
import { ApiError, TwokeyClient } from "../../src/client/index.js";
import { requestOf, serviceFor } from "../server/sample.js";

const busy = (status) => new Response("<html>", { status, headers: { "retry-after": "0.001" } });

test("with a key, a lost answer is tried again and gives one run", async () => {
  const { app, tokens, client: direct } = await serviceFor();
  const send = vi.fn((url, init) => app.request(url, init));
  send.mockImplementationOnce(async (url, init) => {
    await app.request(url, init);
    throw new TypeError("fetch failed");
  });
  const client = new TwokeyClient({ url: "http://localhost/", token: tokens.admin, fetch: send });
  const { id } = await client.triage(requestOf(), { idempotencyKey: "once" });
  expect((await direct.runs()).items).toMatchObject([{ id }]);
  expect(await client.export(id, "csv")).toContain("reason_mismatch");
});

test.each([
  [503, 1],
  [429, 3],
])("with no key, a write that gets %i is sent %i times", async (status, times) => {
  const send = vi.fn(() => busy(status));
  const error = await new TwokeyClient({ url: "http://localhost", retries: 2, fetch: send })
    .triage(requestOf())
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ApiError);
  expect([error.status, error.code, send.mock.calls.length]).toEqual([status, "http_error", times]);
});

test("ids and queries are encoded below the base path", async () => {
  const send = vi.fn(() => Response.json({}));
  await new TwokeyClient({ url: "http://localhost/twokey", fetch: send }).findings("a/b?", {
    path: "c&d",
    rule: undefined,
  });
  expect(send.mock.calls[0][0]).toBe("http://localhost/twokey/v1/triage/a%2Fb%3F/findings?path=c%26d");
});

test("waiting for a job ends with its signal", async () => {
  const { client } = await serviceFor({ worker: false });
  const { id } = await client.enqueue(requestOf());
  await expect(client.waitForRun(id, { signal: AbortSignal.timeout(10) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});
