import { openFuzzer } from "./fuzzer.mjs";
import { loadBuilt } from "./load-built.mjs";

export const fuzzer = await openFuzzer(loadBuilt);

export const attempt = (name, input) =>
  fuzzer.attempt(
    fuzzer.targets.find((target) => target.name === name),
    input,
  );
