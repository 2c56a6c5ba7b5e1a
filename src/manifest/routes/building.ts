import { cargoRoute } from "./cargo/index.js";
import { goRoute } from "./go/index.js";
import { npmRoute } from "./npm/index.js";
import { pythonRoute } from "./python/index.js";
import type { Route } from "./route.js";

/** The routes whose packages are built from source. An image or a bundle hands on what they make. */
export const BUILDING_ROUTES: readonly Route[] = [npmRoute, pythonRoute, cargoRoute, goRoute];
