/** What the features add to the page as they are installed, and the shell then arranges. */

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

export interface View {
  /** Its name in links. */
  id: string;
  label: string;
  /** A word before the label, which is left out of sight where the tabs are crowded. */
  prefix?: string;
  /** The component, or `lazyView(() => import(…))`. It is mounted only while it is shown. */
  Content: ComponentType;
  /** Controls for the pane's header. */
  Tools?: ComponentType;
  /** Whether it has a tab at present; may read signals. */
  isOffered?(): boolean;
}

/** Ways to look at the compiled module. The first is the default. */
export const moduleViews: View[] = [];

/** Ways to run it. */
export const outputViews: View[] = [];

/** The ids of the chosen views. An unknown one means the first. */
export const moduleView = signal<string | undefined>(undefined);
export const outputView = signal<string | undefined>(undefined);
/** How the view of the bytes shows them. */
export const bytesMode = signal<"Hex" | "Sizes" | "Treemap">("Hex");

/** The toolbar's controls: those beside the name, and those at the far end. */
export const leadingActions: ComponentType[] = [];
export const trailingActions: ComponentType[] = [];

/** The controls in the source pane's header, and its content from top to bottom. */
export const sourceTools: ComponentType[] = [];
export const sourceParts: ComponentType[] = [];

/** What stands beside the source while a lesson is open. */
export const lessonParts: ComponentType[] = [];

/** Keys that work anywhere: a `KeyboardEvent.key` after any of "Mod-", "Alt-" and "Shift-". */
export const shortcuts: { keys: string; run(): void }[] = [];

/** By extension, what opens the files that are not programs, with any pictures that came along. */
export const fileOpeners = new Map<string, (file: File, pictures?: File[]) => void>();

/** A view that takes all the files that are dropped while it is shown. */
export const fileTaker = signal<{ hint: string; take(files: File[]): Promise<void> } | null>(null);
