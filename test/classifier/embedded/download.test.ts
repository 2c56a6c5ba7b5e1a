import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { createClassifier } from "../../../src/classifier/create-classifier.js";
import { ensureFiles } from "../../../src/classifier/embedded/download.js";
import { openReview } from "../../../src/classifier/review.js";
import { scratchFolder } from "../../support/trees.js";
import { listen, questions } from "../support.js";

const WEIGHTS = "pretend weights";
const sha256 = createHash("sha256").update(WEIGHTS).digest("hex");
const MODEL = { repository: "org/m", revision: "abc", files: [{ path: "onnx/m.onnx", bytes: WEIGHTS.length, sha256 }] };

afterEach(() => vi.unstubAllEnvs());

it("fetches the pinned revision through a redirect, once, and again when the file is damaged", async () => {
  const [asked, progress] = [[], []];
  const { url } = await listen((request, response) => {
    if (request.url === "/blob") return response.end(WEIGHTS);
    asked.push(request.url);
    response.writeHead(302, { location: "/blob" }).end();
  });
  const options = { folder: scratchFolder(), endpoint: `${url}/`, onDownload: (...step) => progress.push(step) };
  await ensureFiles(MODEL, options);
  await ensureFiles(MODEL, options);
  expect(asked).toEqual(["/org/m/resolve/abc/onnx/m.onnx"]);
  expect(progress).toEqual([
    [0, 15],
    [15, 15],
  ]);
  writeFileSync(join(options.folder, "m.onnx"), "pretend weightz");
  await ensureFiles(MODEL, options);
  expect(readFileSync(join(options.folder, "m.onnx"), "utf8")).toBe(WEIGHTS);
});

it.each([
  [/SHA-256/, (response) => response.end("pretend weightz")],
  [/larger/, (response) => response.end(WEIGHTS.repeat(2))],
  [/HTTP 403/, (response) => response.writeHead(403).end()],
  [/silent/, (response) => response.write("pretend"), 200],
])("keeps nothing of a download that fails with %s", async (cause, reply, stallMs) => {
  const { url } = await listen((_, response) => reply(response));
  const folder = scratchFolder();
  let last = [0, 0];
  const onDownload = (...step) => {
    last = step;
  };
  await expect(ensureFiles(MODEL, { folder, endpoint: url, stallMs, onDownload })).rejects.toThrow(cause);
  expect(readdirSync(folder)).toEqual([]);
  expect(last[0]).toBe(last[1]);
});

it("goes through the proxy that the environment names", async () => {
  const hub = await listen((_, response) => response.end(WEIGHTS));
  const { port } = hub.server.address();
  let proxied = 0;
  const proxy = await listen((_, response) => {
    proxied++;
    response.end(WEIGHTS);
  });
  proxy.server.on("connect", (_, socket) => {
    proxied++;
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(port, "127.0.0.1")).pipe(socket);
  });
  for (const name of ["http_proxy", "HTTP_PROXY"]) vi.stubEnv(name, proxy.url);
  for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  await ensureFiles(MODEL, { folder: scratchFolder(), endpoint: hub.url });
  expect(proxied).toBe(0);
  // The same server, in a spelling that is not exempt as loopback.
  await ensureFiles(MODEL, { folder: scratchFolder(), endpoint: `http://[::ffff:127.0.0.1]:${port}` });
  expect(proxied).toBe(1);
});

it("lets a run finish without the model, and says why and how to get one", async () => {
  const { url } = await listen((_, response) => response.writeHead(503).end());
  const classifier = await createClassifier("embedded", {
    env: { HF_ENDPOINT: url, TWOKEY_CACHE_DIR: scratchFolder() },
  });
  const review = openReview(classifier, { scope: "" });
  expect(await review.vote(questions(40))).toEqual(Array(40).fill({ failure: "model_unavailable" }));
  expect(await review.usage()).toMatchObject({
    calls: 0,
    failures: [
      { kind: "load_failed", findings: 40, message: expect.stringMatching(/503.*TWOKEY_MODEL_DIR.*--base-url URL\.$/) },
    ],
  });
});

it("waits out a rate limit, and shows the token to the hub alone", async () => {
  const seen = [];
  const store = await listen((request, response) => {
    seen.push(["store", request.headers.authorization]);
    response.end(WEIGHTS);
  });
  const hub = await listen((request, response) => {
    seen.push(["hub", request.headers.authorization]);
    if (seen.length === 1) response.writeHead(429, { "retry-after": "0" }).end();
    else response.writeHead(302, { location: store.url }).end();
  });
  await ensureFiles(MODEL, { folder: scratchFolder(), endpoint: hub.url, token: "t" });
  expect(seen).toEqual([
    ["hub", "Bearer t"],
    ["hub", "Bearer t"],
    ["store", undefined],
  ]);
});

it.each(["0", "3600"])("names HF_TOKEN when a rate limit lasts (Retry-After: %s)", async (wait) => {
  const { url } = await listen((_, response) => response.writeHead(429, { "retry-after": wait }).end());
  await expect(ensureFiles(MODEL, { folder: scratchFolder(), endpoint: url })).rejects.toThrow(/429.*HF_TOKEN/);
});
