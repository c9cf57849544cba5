import { showNotice } from "../notices/state";
import { whileWorking } from "../shell/status";

type Commands = typeof import("./commands");

/** Runs one of the commands, whose code is downloaded on first use. */
export function command(run: (commands: Commands) => Promise<void> | void): void {
  const failed = () => complain("Part of Waxpad could not be downloaded. Reload to try again.");
  whileWorking(import("./commands").then(run, failed));
}

export function complain(text: string): void {
  showNotice("files", { tone: "error", text });
}
