import { BUILDING_ROUTES } from "./building.js";
import { dockerRoute } from "./docker/index.js";
import { launchRoute } from "./launch/index.js";
import { mcpbRoute } from "./mcpb/index.js";
import { pluginRoute } from "./plugin/index.js";
import type { Route } from "./route.js";
import { skillRoute } from "./skill/index.js";

export const PACKAGE_ROUTES: readonly Route[] = [
  ...BUILDING_ROUTES,
  skillRoute,
  pluginRoute,
  mcpbRoute,
  launchRoute,
  dockerRoute,
];
