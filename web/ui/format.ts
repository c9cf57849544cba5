export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function byteSize(bytes: number): string {
  if (bytes < 10_000) return counted(bytes, "byte");
  const [amount, unit] = bytes < 1 << 20 ? [bytes / 1024, "KB"] : [bytes / (1 << 20), "MB"];
  return `${amount.toFixed(1)} ${unit}`;
}

export function duration(ms: number): string {
  // Browsers round their clocks to 0.1 ms or more.
  if (ms < 0.1) return "< 0.1 ms";
  return ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`;
}
