import { excerpt } from "../format.js";
import type { Html } from "../html.js";

export type Choice = readonly [value: string, text: string];

interface FieldProps {
  readonly label: string;
  readonly name: string;
  readonly value?: string | undefined;
}

const MOST_OFFERED = 300;

/** `offers` are suggested while one types. */
export function Input(
  props: FieldProps & { type?: string; placeholder?: string; wide?: boolean; offers?: readonly string[] },
): Html {
  const { label, name, value, type = "text", placeholder, wide, offers } = props;
  const list = offers && `${name}-offers`;
  return (
    <>
      <label class={wide ? "field wide" : "field"}>
        <span>{label}</span>
        <input type={type} name={name} value={value} placeholder={placeholder} list={list} />
      </label>
      {offers && (
        <datalist id={list}>
          {[...new Set(offers)].slice(0, MOST_OFFERED).map((each) => (
            <option value={each} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function Hidden({ fields }: { fields: Iterable<readonly [string, string | undefined]> }): Html {
  return (
    <>{[...fields].map(([name, value]) => value !== undefined && <input type="hidden" name={name} value={value} />)}</>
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
