import { recipe } from "../../core/optimiser/recipe";
import { recipeText } from "../../core/optimiser/state";
import { LEVELS } from "../../workers/protocols/optimiser";

const FIRST_PASSES = "precompute,vacuum";
const PASSES = "passes";

export function LevelMenu() {
  const chosen = recipe.value;
  return (
    <select
      class="small"
      aria-label="Optimisation"
      value={typeof chosen === "string" ? chosen : PASSES}
      onChange={({ currentTarget: { value } }) => {
        recipeText.value = value === PASSES ? FIRST_PASSES : value;
      }}
    >
      {Object.entries(LEVELS).map(([level, { label }]) => (
        <option key={level} value={level}>
          -{level}: {label}
        </option>
      ))}
      <option value={PASSES}>Named passes</option>
    </select>
  );
}

/** A name is half typed most of the time, so the passes run only on Enter or on leaving. */
export function PassesField() {
  const chosen = recipe.value;
  if (typeof chosen === "string") return null;
  const text = chosen.join(" ");
  return (
    <label class="row optimised-passes">
      Passes
      <input
        type="text"
        class="small"
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        placeholder="inlining precompute vacuum"
        ref={(field) => {
          if (field && document.activeElement !== field) field.value = text;
        }}
        onChange={({ currentTarget: { value } }) => {
          recipeText.value = value.trim().replace(/[\s,]+/g, ",") || ",";
        }}
      />
    </label>
  );
}
