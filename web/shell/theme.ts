import { computed, effect, signal } from "@preact/signals";
import { preference } from "../ui/preference";

type Theme = "light" | "dark";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const system = signal<Theme>(darkQuery.matches ? "dark" : "light");
const chosen = preference<Theme | null>("theme", null, (v) => v === "light" || v === "dark");

export const theme = computed(() => chosen.value ?? system.value);

/** Choosing the system's theme goes back to following the system. */
export function toggleTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  chosen.value = next === system.value ? null : next;
}

export function startTheme(): void {
  darkQuery.onchange = ({ matches }) => {
    system.value = matches ? "dark" : "light";
  };
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
  });
}
