import { signal } from "@preact/signals";

export interface Notice {
  tone: "info" | "warning" | "error";
  text: string;
  /** Text shown in a field, ready to be copied. */
  copyable?: string;
  action?: { label: string; run(): void };
}

/** At most one notice for each topic. */
export const notices = signal<Record<string, Notice>>({});

export function showNotice(topic: string, notice: Notice): void {
  notices.value = { ...notices.peek(), [topic]: notice };
}

export function dismissNotice(topic: string): void {
  const { [topic]: dismissed, ...rest } = notices.peek();
  if (dismissed) notices.value = rest;
}
