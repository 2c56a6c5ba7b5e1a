import type { Route } from "../route.js";
import { cargoRoute } from "./cargo/index.js";
import { goRoute } from "./go/index.js";

/** Docker comes last, since it hands on what the others build. */
export const PACKAGE_ROUTES: readonly Route[] = [cargoRoute, goRoute];
