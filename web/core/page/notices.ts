import { effect, signal } from "@preact/signals";
import { project, text } from "../project/state";

export interface Notice {
  tone: "info" | "warning" | "error";
  text: string;
  /** It goes when this changes. By default it is about the project. */
  about?: "text" | "project" | "page";
  /** It also goes when this, which reads signals, becomes true. */
  isOutdated?(): boolean;
  /** Text shown in a field, ready to be copied. */
  copyable?: string;
  /** What it says instead while the page is presented, with no action. */
  projected?: string;
  action?: { label: string; run(): void };
}

/** At most one notice for each topic. */
export const notices = signal<Record<string, Notice>>({});

export function showNotice(topic: string, notice: Notice): void {
  notices.value = { ...notices.peek(), [topic]: notice };
}

export function dismissNotice(topic: string): void {
  keepOnly((_, other) => other !== topic);
}

function keepOnly(isKept: (notice: Notice, topic: string) => boolean): void {
  const all = Object.entries(notices.peek());
  const kept = all.filter(([topic, notice]) => isKept(notice, topic));
  if (kept.length < all.length) notices.value = Object.fromEntries(kept);
}

project.subscribe(() => keepOnly(({ about }) => about === "page"));
text.subscribe(() => keepOnly(({ about }) => about !== "text"));
effect(() => {
  notices.value;
  keepOnly(({ isOutdated }) => !isOutdated?.());
});

export function complain(text: string): void {
  showNotice("files", { tone: "error", text });
}
