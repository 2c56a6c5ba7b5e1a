import { pathToFileURL } from "node:url";

const { TWOKEY_DIST } = process.env;
const DIST = TWOKEY_DIST ? pathToFileURL(`${TWOKEY_DIST}/`) : new URL("../../dist/", import.meta.url);

/** Imports a module from dist/, or from the build that TWOKEY_DIST names. */
export const loadBuilt = (path) => import(new URL(path, DIST));
