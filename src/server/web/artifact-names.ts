import { meant } from "../../pages/findings/filter.js";
import type { Service } from "../service.js";

export async function recentNames(service: Service, search?: string): Promise<string[]> {
  return (await service.runs({ search, limit: 100 })).items.flatMap(({ subject }) => subject?.name ?? []);
}

/** The stored name that was meant, whatever the letter case. */
export async function artifactMeant(service: Service, typed: string | undefined): Promise<string | undefined> {
  if (typed === undefined || (await service.runs({ artifact: typed, limit: 1 })).items.length > 0) return typed;
  return meant(typed, await recentNames(service, typed.trim()));
}
