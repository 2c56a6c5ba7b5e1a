import { accessSync, constants, existsSync, mkdirSync, type Stats, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { TwokeyError } from "../domain/errors.js";
import { causeOf } from "./read-files.js";

type Writer = (text: string) => void;

/** Fails now if the file cannot be written, before a model's answers are paid for. Without one, standard output. */
export function openOutput(file: string | undefined, inputs: readonly string[]): Writer {
  if (file === undefined || file === "-") return (text) => void process.stdout.write(text);
  const orFail = (act: () => void): void => {
    try {
      act();
    } catch (cause) {
      throw new TwokeyError("invalid_input", `${file}: cannot be written: ${causeOf(cause)}`, { cause });
    }
  };
  orFail(() => {
    mkdirSync(dirname(file), { recursive: true });
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error("is a folder");
    if (existing?.isFile() && inputs.some((input) => isSameFile(input, existing)))
      throw new Error("it is one of the inputs");
    accessSync(existing ? file : dirname(file), constants.W_OK);
  });
  return (text) => orFail(() => writeFileSync(file, text));
}

function isSameFile(path: string, { ino, dev }: Stats): boolean {
  const other = existsSync(path) ? statSync(path) : undefined;
  return other?.ino === ino && other.dev === dev;
}
