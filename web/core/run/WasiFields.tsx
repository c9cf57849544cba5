import type { Plan } from "../../workers/protocols/requests.generated";
import { runNow } from "./controller";
import { wasiTexts, wordsIn } from "./invocation";

const MOST_ROWS = 6;

/** A field for each thing that the program can read through WASI. */
export function WasiFields({ reads }: Pick<Plan, "reads">) {
  if (reads.every((source) => source === "files")) return null;
  const input = wasiTexts.input.value ?? "";
  return (
    <div class="call">
      {reads.includes("arguments") && (
        <WordsField field="arguments" label="Arguments" example='-n "two words"' />
      )}
      {reads.includes("environment") && (
        <WordsField field="environment" label="Environment" example="NAME=VALUE" />
      )}
      {reads.includes("input") && (
        <label class="call-field call-input">
          <span>Input</span>
          <textarea
            spellcheck={false}
            placeholder="Its standard input"
            rows={input.split("\n", MOST_ROWS).length}
            value={input}
            onInput={(event) => {
              wasiTexts.input.value = event.currentTarget.value;
            }}
          />
        </label>
      )}
    </div>
  );
}

interface WordsProps {
  field: "arguments" | "environment";
  label: string;
  example: string;
}

function WordsField({ field, label, example }: WordsProps) {
  const typed = wasiTexts[field];
  return (
    <label class="call-field call-argument call-words">
      <span>{label}</span>
      <input
        type="text"
        spellcheck={false}
        autocomplete="off"
        placeholder={example}
        aria-invalid={typeof wordsIn(field, typed.value) === "string"}
        value={typed.value ?? ""}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
        onKeyDown={(event) => event.key === "Enter" && runNow()}
      />
    </label>
  );
}
