import { computed } from "@preact/signals";
import { LEVELS, type Level, type Recipe } from "../../workers/protocols/optimiser";
import { recipeText } from "./state";

export const recipe = computed<Recipe>(() => {
  const text = recipeText.value ?? "O3";
  if (Object.hasOwn(LEVELS, text)) return text as Level;
  return text
    .split(/[\s,]+/)
    .map((name) => name.replace(/^-+/, ""))
    .filter(Boolean);
});
