import { ROOT } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import type { Placed } from "./image.js";
import { SYSTEM_LINKS } from "./links.js";
import type { Sdist } from "./sdists.js";
import type { Variables } from "./words.js";

export interface Stage {
  readonly name: string | undefined;
  /** Overwritten and deleted files stay, since the layers below keep them. */
  readonly files: Placed[];
  /** Files that are somewhere in the stage, or may be. */
  readonly unplaced: Placed[];
  /** The places at either end of a link. A file that is put below one can be reached by another path too. */
  readonly linked: Set<string>;
  readonly sdists: Sdist[];
  /** What each RUN reads. */
  readonly runs: ((ledger: Ledger) => void)[];
  /** The stages that must be built for this one. */
  readonly needs: Set<Stage>;
  readonly variables: Map<string, string>;
  /** Undefined when it is a base image's own, or computed. */
  workdir: string | undefined;
  /** A SHELL line has chosen something other than a POSIX shell. */
  hasOwnShell: boolean;
  /** It has a CMD or an ENTRYPOINT of its own, and so is meant to be an image. */
  isRunnable: boolean;
}

/** What one RUN line can see. */
export interface StageState {
  readonly files: readonly Placed[];
  readonly workdir: string | undefined;
  readonly variables: Variables;
  readonly hasOwnShell: boolean;
}

const STARTS_AT_ROOT =
  /^(?:scratch|node|python|rust|alpine|debian|ubuntu|busybox|fedora|ruby|uv|static|base|cc)(?:-debian\d+)?$/;

/** `base` is an earlier stage or the name of an image. */
export function openStage(name: string | undefined, base: Stage | string): Stage {
  if (typeof base !== "string") {
    const own = {
      name,
      unplaced: [],
      runs: [],
      needs: new Set([base]),
      linked: new Set(base.linked),
      sdists: [...base.sdists],
      isRunnable: false,
    };
    return { ...base, ...own, files: [...base.files], variables: new Map(base.variables) };
  }
  const image = (base.split("@")[0]?.split("/").at(-1) ?? "").split(":")[0] ?? "";
  const isGo = image === "golang";
  const variables = new Map(isGo ? [["GOPATH", "/go"]] : []);
  const workdir = isGo ? "go" : STARTS_AT_ROOT.test(image) ? ROOT : undefined;
  const linked = new Set(image === "scratch" ? [] : SYSTEM_LINKS);
  const empty = { files: [], unplaced: [], runs: [], needs: new Set<Stage>(), hasOwnShell: false, isRunnable: false };
  return { ...empty, name, linked, sdists: [], variables, workdir };
}
