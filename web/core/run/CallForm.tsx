import "./call-form.css";
import { batch } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Blank, Slot } from "../../workers/protocols/requests.generated";
import { argumentFault, argumentName, defaultText } from "./arguments";
import { runNow } from "./controller";
import { argumentTexts, blankTexts, chosenExport, earlierResults, plan } from "./state";
import { WasiFields } from "./WasiFields";

const MOST_BLANKS_SHOWN = 12;

/** The export to call, its arguments, and the imports that the user must fill in. */
export function CallForm() {
  const { exports = [], entry = null, blanks = [], reads = [] } = plan.answer.value?.value ?? {};
  // A large module's list is long, and seldom changes.
  const options = useMemo(
    () =>
      exports.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      )),
    [exports.join("\0")],
  );
  const imports = blanks.length > 0 && (
    <fieldset class="call call-imports" aria-label="Imports">
      {blanks.map((blank) => (
        <BlankField key={blank.name} blank={blank} />
      ))}
    </fieldset>
  );
  const others = (
    <>
      {blanks.length > MOST_BLANKS_SHOWN ? (
        <details class="call-blanks">
          <summary>{blanks.length} imports to fill in</summary>
          {imports}
        </details>
      ) : (
        imports
      )}
      <WasiFields reads={reads} />
    </>
  );
  if (!entry) return others;

  const choose = (name: string) =>
    batch(() => {
      chosenExport.value = name;
      argumentTexts.value = [];
    });
  const wanted = chosenExport.value;
  return (
    <>
      <div class="call">
        <label class="call-field">
          <span>Export</span>
          <select value={entry.name} onChange={(event) => choose(event.currentTarget.value)}>
            {options}
          </select>
        </label>
        {entry.params.map((slot, index) => (
          <ArgumentField key={index} slot={slot} index={index} />
        ))}
        {wanted !== undefined && !exports.includes(wanted) && (
          <p class="call-note">
            No function is exported as “{wanted}”, so this calls “{entry.name}”.
          </p>
        )}
      </div>
      {others}
    </>
  );
}

function ArgumentField({ slot, index }: { slot: Slot; index: number }) {
  const typed = argumentTexts.value[index] ?? "";
  const fault = argumentFault(slot, typed, earlierResults.value);
  const set = (text: string) => {
    const texts = [...argumentTexts.value];
    texts[index] = text;
    argumentTexts.value = Array.from(texts, (each) => each ?? "");
  };
  return (
    <Field
      slot={{ ...slot, name: argumentName(slot, index) }}
      placeholder={slot.kind === "ref" && !slot.nullable ? "needed" : defaultText(slot)}
      {...{ typed, fault, set }}
    />
  );
}

function BlankField({ blank }: { blank: Blank }) {
  const { name, of, slot, least } = blank;
  const typed = blankTexts.value[name] ?? "";
  const set = (text: string) => {
    const { [name]: _, ...others } = blankTexts.value;
    blankTexts.value = text ? { ...others, [name]: text } : others;
  };
  const size = `${least} or more ${of === "memory" ? "pages" : "entries"}`;
  return (
    <Field
      slot={{ ...slot, name }}
      prefix="import "
      placeholder={of === "global" ? "needed" : size}
      fault={typed.trim() ? null : "This import must be filled in"}
      {...{ typed, set }}
    />
  );
}

interface FieldProps {
  slot: Slot;
  prefix?: string;
  placeholder: string;
  typed: string;
  fault: string | null;
  set(text: string): void;
}

function Field({ slot, prefix, placeholder, typed, fault, set }: FieldProps) {
  return (
    <label class="call-field call-argument" data-kind={slot.kind}>
      <span>
        {prefix}
        <code>
          {slot.name}: <span class="syntax-type">{slot.type}</span>
        </code>
      </span>
      <input
        type="text"
        spellcheck={false}
        autocomplete="off"
        placeholder={placeholder}
        title={fault ?? undefined}
        aria-invalid={fault !== null}
        value={typed}
        onInput={(event) => set(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && runNow()}
      />
    </label>
  );
}
