import type { Route } from "../route.js";

/** Docker comes last, since it hands on what the others build. */
export const PACKAGE_ROUTES: readonly Route[] = [];
