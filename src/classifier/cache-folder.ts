import envPaths from "env-paths";

/** Holds the downloaded model and the command line's cached answers. */
export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  return env.TWOKEY_CACHE_DIR || envPaths("twokey", { suffix: "" }).cache;
}
