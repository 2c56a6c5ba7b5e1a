import { named, type Tool } from "../../languages/shell/call.js";
import { bundlers } from "./bundlers.js";
import { buildWithNest } from "./nest.js";
import { describeWithOclif } from "./oclif.js";
import { typescriptTools } from "./tsc.js";
import { documentWithTypedoc } from "./typedoc.js";

export function javascriptBuilders(): [string, Tool][] {
  return [
    ...typescriptTools(),
    ...bundlers(),
    ["nest", buildWithNest],
    ...named("oclif oclif-dev", describeWithOclif),
    ["typedoc", documentWithTypedoc],
  ];
}
