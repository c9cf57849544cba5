import { leadingActions } from "../shell/actions";
import { DraftsButton } from "./DraftsButton";
import { startKeeping } from "./keeper";

/** Adds this feature to the page's lists, before anything starts. */
export function installDrafts(): void {
  leadingActions.push(DraftsButton);
  startKeeping();
}
