import { excerpt } from "../format.js";
import type { Html } from "../html.js";

export type Choice = readonly [value: string, text: string];

interface FieldProps {
  readonly label: string;
  readonly name: string;
  readonly value?: string | undefined;
}

export function Input(props: FieldProps & { type?: string; placeholder?: string; wide?: boolean }): Html {
  const { label, name, value, type = "text", placeholder, wide } = props;
  return (
    <label class={wide ? "field wide" : "field"}>
      <span>{label}</span>
      <input type={type} name={name} value={value} placeholder={placeholder} />
    </label>
  );
}

/** A value from the address stays on offer, also when it is none of the choices. */
export function Select(props: FieldProps & { choices: readonly Choice[]; blank?: string }): Html {
  const { label, name, value, choices, blank = "Any" } = props;
  const missing: Choice[] = value === undefined || choices.some(([each]) => each === value) ? [] : [[value, value]];
  return (
    <label class="field">
      <span>{label}</span>
      <select name={name}>
        <option value="">{blank}</option>
        {[...missing, ...choices].map(([each, text]) => (
          <option value={each} selected={each === value}>
            {excerpt(text, 80)}
          </option>
        ))}
      </select>
    </label>
  );
}
