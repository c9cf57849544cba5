import { signal } from "@preact/signals";

/** A level such as "Os", or the names of passes between commas. Undefined means -O3. */
export const recipeText = signal<string | undefined>(undefined);
