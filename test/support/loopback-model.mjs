import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

/**
 * A scripted OpenAI-compatible server for the service's tests and benchmarks. It names a reason by a path's folder.
 * Set `status` to make it fail, and `delayMs` to make it slow. `hold()` keeps its answers back until the function that it
 * returns is called.
 */
export async function startLoopbackModel() {
  const model = { status: 200, delayMs: 0, calls: 0 };
  let held;
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => "");
    if (body === "") return;
    model.calls++;
    await held;
    if (model.delayMs > 0) await setTimeout(model.delayMs);
    const content = JSON.stringify(reply(JSON.parse(body).messages[1].content));
    const completion = {
      model: "scripted-1",
      usage: { prompt_tokens: 100, completion_tokens: 10 },
      choices: [{ finish_reason: "stop", message: { content } }],
    };
    response.writeHead(model.status, { "content-type": "application/json" });
    response.end(JSON.stringify(model.status === 200 ? completion : { error: { message: "Scripted failure" } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(model, {
    flags: ["--model", "openai:scripted", "--base-url", `http://127.0.0.1:${server.address().port}/v1`],
    hold() {
      let release;
      held = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
    close: () => server.close().closeAllConnections(),
  });
}

function reply(prompt) {
  if (!prompt.includes("<findings>")) return { text: "Some findings remain.", concern: "medium" };
  const questions = prompt
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
  // Anything outside docs/ is called a test, so that the checker has something to refuse.
  const reasonFor = (path = "") => (/(^|\/)docs\//.test(path) ? "documentation_or_example" : "test_or_fixture");
  return {
    answers: questions.map(({ id, paths }) => ({
      id,
      rationale: "Judged by its folder.",
      reason: reasonFor(paths[0]),
    })),
  };
}
