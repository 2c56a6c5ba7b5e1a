export { installManifest } from "./triage/install-manifest.js";
