import { actionRoute } from "./action/index.js";
import { BUILDING_ROUTES } from "./building.js";
import { cloneRoute } from "./clone/index.js";
import { dockerRoute } from "./docker/index.js";
import { gradleRoute } from "./gradle/index.js";
import { launchRoute } from "./launch/index.js";
import { mavenRoute } from "./maven/index.js";
import { mcpbRoute } from "./mcpb/index.js";
import { nugetRoute } from "./nuget/index.js";
import { pluginRoute } from "./plugin/index.js";
import { releaseRoute } from "./release/index.js";
import type { Route } from "./route.js";
import { skillRoute } from "./skill/index.js";

export const PACKAGE_ROUTES: readonly Route[] = [
  ...BUILDING_ROUTES,
  skillRoute,
  pluginRoute,
  mcpbRoute,
  launchRoute,
  dockerRoute,
  mavenRoute,
  gradleRoute,
  nugetRoute,
  cloneRoute,
  releaseRoute,
  actionRoute,
];
