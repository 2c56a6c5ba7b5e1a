import { describe } from "vitest";
import { serviceFor } from "../server/sample.js";
import { answersContract } from "./contract/answers.js";
import { auditContract } from "./contract/audit.js";
import { catalogueContract } from "./contract/catalogue.js";
import { chainContract } from "./contract/chain.js";
import { eventsContract } from "./contract/events.js";
import { groupsContract } from "./contract/groups.js";
import { installsContract } from "./contract/installs.js";
import { jobsContract } from "./contract/jobs.js";
import { reviewsContract } from "./contract/reviews.js";
import { runsContract } from "./contract/runs.js";
import { samplesContract } from "./contract/samples.js";
import { sharingContract } from "./contract/sharing.js";

/** What every database must do alike. `newDatabase` gives the path or URL of an empty one. */
export function storeContract(newDatabase) {
  const open = async (options = {}) => {
    const db = await newDatabase();
    return { db, ...(await serviceFor({ db, ...options })) };
  };
  describe("runs", () => runsContract(open));
  describe("audit", () => auditContract(open));
  describe("reviews", () => reviewsContract(open));
  describe("samples", () => samplesContract(open));
  describe("installs", () => installsContract(open));
  describe("chain", () => chainContract(open, newDatabase));
  describe("shared commits", () => groupsContract(open));
  describe("answers", () => answersContract(open));
  describe("catalogue", () => catalogueContract(open));
  describe("events", () => eventsContract(open));
  describe("sharing", () => sharingContract(open));
  describe("jobs", () => jobsContract(open));
}
