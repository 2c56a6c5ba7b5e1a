import { isWithin, relativeTo } from "../../../artifact/paths.js";

const INERT = /\.(?:png|jpe?g|gif|webp|ico|svg|woff2?|ttf|otf|eot|mp[34]|wav|pdf|zip|t?gz|map|snap|lock|sum|csv)$/;
/** These fetch nothing themselves, but settings hold addresses for code. */
const DATA = /\.(?:json|ya?ml|toml|xml|txt)$/;
const DEEP = /\/.*\/.*\//;

/** A sign that code, or an agent that follows prose, can fetch an address. */
export const USES_NETWORK =
  /http|url|uri\b|fetch|request|reqwest|download|wget|axios|socket|github|gitlab|bitbucket|codeberg|gitea/i;

export function isInert(path: string): boolean {
  return INERT.test(path);
}

/** Bulk data lies deep. It need not be opened unless something else in the tree could fetch what it names. */
export function mayBeSkipped(path: string, target: string): boolean {
  return DATA.test(path) && DEEP.test(isWithin(target, path) ? relativeTo(target, path) : "");
}
