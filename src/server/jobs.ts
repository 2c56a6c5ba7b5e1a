import { findJob, listJobs } from "../store/job-list.js";
import { failJob } from "../store/jobs.js";
import type { Store } from "../store/store.js";
import { demand, holds } from "./access.js";
import { notFound, Problem } from "./problem.js";
import type { Access, Jobs } from "./service.js";

export function createJobs(store: Store, access: Access, onJobs: (change: "cancelled") => void): Jobs {
  const job: Jobs["job"] = async (id, caller) => {
    const found = await findJob(store, id);
    const visible = access.may(caller, "read") || found?.submittedBy === demand(caller, "submit").name;
    if (found === undefined || !visible) throw notFound("job");
    return found;
  };
  return {
    job,
    async jobs(query, caller) {
      if (access.may(caller, "read")) return listJobs(store, query);
      const { name } = demand(caller, "submit");
      if ((query.submittedBy || name) !== name) return { items: [], next: null };
      return listJobs(store, { ...query, submittedBy: name });
    },
    async cancel(id, caller) {
      const { name } = demand(caller, "submit");
      if ((await job(id, caller)).submittedBy !== name && !holds(caller, "admin")) {
        throw new Problem(403, "forbidden", "Only its submitter or an admin may cancel a job.");
      }
      const error = { status: 409, code: "cancelled", detail: "The job was cancelled." };
      if (await failJob(store, id, error)) onJobs("cancelled");
      const ended = await job(id, caller);
      if (ended.error?.code === error.code) return ended;
      throw new Problem(409, "job_ended", `The job cannot be cancelled, since it is already ${ended.status}.`);
    },
  };
}
