/**
 * What the page and the sandbox's frame say to each other. The page posts what it wants with a
 * port, and the frame starts that worker and relays its messages.
 */

export type ToRelay = { kind: "post"; message: unknown } | { kind: "received" | "terminate" };

export type FromRelay =
  | { kind: "batch"; messages: unknown[] }
  /** The worker has been ended, because its script failed or was refused, or it sent too much. */
  | { kind: "failed" | "refused" | "flooded" };

/** The most that a worker can have on its way to the page. */
export const MAX_RELAYED_BYTES = 64 * 1024 * 1024;

/** What the frame is asked to connect a new port to. It has the runner's script itself. */
export type Wanted = "heartbeat" | "runner" | { script: string };
