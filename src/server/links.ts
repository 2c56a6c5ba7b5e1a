import { addLink, listLinks, openLink, revokeLink } from "../store/links.js";
import type { Store } from "../store/store.js";
import type { Caller } from "../store/views.js";
import { demand, holds } from "./access.js";
import { found, Problem } from "./problem.js";
import type { Links, Runs } from "./service.js";

export function createLinks(store: Store, runs: Runs): Links {
  /** An admin has the say over every link, and others over their own. */
  const ownerOf = (caller: Caller | undefined): string | undefined =>
    holds(caller, "admin") ? undefined : demand(caller, "read").name;

  return {
    async share(request, origin, caller) {
      const { name } = demand(caller, "read");
      // A missing run or a wrong selector is refused now, and not shown to the link's readers.
      if ("runId" in request)
        await runs.findings(request.runId, Infinity, request.install)[Symbol.asyncIterator]().next();
      const { key, ...link } = await addLink(store, request, name);
      return { ...link, url: `${origin}/shared/${key}`, badgeUrl: `${origin}/shared/${key}/badge.svg` };
    },
    links: async (paging, caller) => listLinks(store, paging, ownerOf(caller)),
    revokeLink: async (id, caller) => found("link", await revokeLink(store, id, ownerOf(caller))),
    async shared(key) {
      const link = await openLink(store, key);
      if (link === undefined) throw new Problem(404, "not_found", "This link is unknown, has expired or was revoked.");
      const { runId, artifact, install } = link;
      const run = runId ? await runs.summary(runId) : (await runs.runs({ artifact, limit: 1 })).items[0];
      return { run, installs: install };
    },
  };
}
