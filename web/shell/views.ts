import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { ResultView } from "../run/ResultView";
import { RunButtons } from "../run/RunButtons";
import { ModuleSize } from "../tree/ModuleSize";
import { TreeView } from "../tree/TreeView";

export interface View {
  /** Its name in links. */
  id: string;
  label: string;
  /** The component, or `lazyView(() => import(…))`. It is mounted only while it is shown. */
  Content: ComponentType;
  /** Controls for the pane's header. */
  Tools?: ComponentType;
  /** Whether it has a tab at present; may read signals. */
  isOffered?(): boolean;
}

/** Ways to look at the compiled module. The first is the default. */
export const moduleViews: View[] = [
  { id: "tree", label: "Wasm tree", Content: TreeView, Tools: ModuleSize },
];

/** Ways to run it. */
export const outputViews: View[] = [
  { id: "result", label: "Result", Content: ResultView, Tools: RunButtons },
];

/** The ids of the chosen views. An unknown one means the first. */
export const moduleView = signal<string | undefined>(undefined);
export const outputView = signal<string | undefined>(undefined);
