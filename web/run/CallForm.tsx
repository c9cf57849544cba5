import { batch } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { argumentFault, defaultText } from "./arguments";
import { runNow } from "./controller";
import type { Slot } from "./protocol";
import { argumentTexts, chosenExport, earlierResults, plan } from "./state";

/** The export to call, and its arguments. */
export function CallForm() {
  const { exports = [], entry = null } = plan.answer.value?.value ?? {};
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
  if (!entry) return null;

  const choose = (name: string) =>
    batch(() => {
      chosenExport.value = name;
      argumentTexts.value = [];
    });
  const wanted = chosenExport.value;
  return (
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
    <label class="call-field call-argument" data-kind={slot.kind}>
      <span>
        <code>
          {slot.name ?? `argument ${index + 1}`}: <span class="syntax-type">{slot.type}</span>
        </code>
      </span>
      <input
        type="text"
        spellcheck={false}
        autocomplete="off"
        placeholder={slot.kind === "ref" && !slot.nullable ? "needed" : defaultText(slot)}
        title={fault ?? undefined}
        aria-invalid={fault !== null}
        value={typed}
        onInput={(event) => set(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && runNow()}
      />
    </label>
  );
}
