import { onTestFinished } from "vitest";
import { sampleModel, sampleRun, textOf } from "../../pages/sample.js";
import { openTestService } from "../../support/service.js";

/** A service, and requests as a browser on its own pages would send them. `as` names a token; null sends none. */
export async function openSite(options = {}) {
  const site = await openTestService({ classifier: sampleModel, ...options });
  onTestFinished(site.close);
  const cookieOf = (as) => (as === null ? {} : { cookie: `twokey_token=${site.tokens[as]}` });
  const get = (url, as = "review") => site.app.request(url, { headers: cookieOf(as) });
  const html = async (url, as = "review") => (await get(url, as)).text();
  return {
    ...site,
    get,
    html,
    text: async (url, as = "review") => textOf(await html(url, as)),
    post(url, fields = {}, as = "review", headers = { "sec-fetch-site": "same-origin" }) {
      const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
      return site.app.request(url, { method: "POST", body, headers: { ...cookieOf(as), ...headers } });
    },
    async send(body = sampleRun()) {
      const headers = { authorization: `Bearer ${site.tokens.submit}`, "content-type": "application/json" };
      const run = await (
        await site.app.request("/v1/triage", { method: "POST", headers, body: JSON.stringify(body) })
      ).json();
      const url = `/triage/${run.id}`;
      return {
        ...run,
        url,
        urlOf: (rule) => `${url}/findings/${run.findings.find(({ ruleId }) => ruleId === rule).id}`,
      };
    },
  };
}
