import { onTestFinished } from "vitest";
import { openTestService } from "../support/service.js";
import { PACKAGE, reportOf, voting } from "../support/triage.js";

/** With a model that calls everything a test: f1 stands, f2 is dismissed and f3 is refused. */
export const FINDINGS = [
  { ruleId: "EXEC", path: "lib/index.js", line: 1 },
  { ruleId: "EVAL", path: "test/a.test.js", line: 1, severity: "medium" },
  { ruleId: "CURL", path: "docs/setup.md", line: 1, severity: "low" },
];

export function requestOf(findings = FINDINGS, more = {}) {
  return { artifact: { files: PACKAGE }, reports: [reportOf(findings)], subject: { name: "sample" }, ...more };
}

/** The same package, which is also an extension that is the whole tree. So all stands, except for npm:. */
export const TWO_WAYS = { ...PACKAGE, "gemini-extension.json": '{"name": "sample", "version": "1.0.0"}' };
export const twoWaysOf = (more = {}, findings = FINDINGS) =>
  requestOf(findings, { artifact: { files: TWO_WAYS }, ...more });

export const repeated = (count, finding) =>
  Array.from({ length: count }, (_, index) => ({ ...finding, message: `Match ${index}` }));

/** Closed when the test ends. */
export async function serviceFor(options = {}) {
  const opened = await openTestService({ classifier: voting("test_or_fixture"), ...options });
  onTestFinished(opened.close);
  const authorization = `Bearer ${opened.tokens.admin}`;
  return {
    ...opened,
    get: (path) => opened.app.request(path, { headers: { authorization } }),
    post: (body, headers = {}, path = "/v1/triage") =>
      opened.app.request(path, {
        method: "POST",
        body: body.constructor === Object ? JSON.stringify(body) : body,
        headers: {
          authorization,
          ...(!(body instanceof FormData) && { "content-type": "application/json" }),
          ...headers,
        },
        duplex: "half",
      }),
  };
}

export function settableClock(start) {
  const clock = () => new Date(clock.time);
  clock.time = start;
  return clock;
}

export async function allPages(list, query) {
  const items = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await list({ ...query, cursor });
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}
