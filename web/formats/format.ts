import { isolateHistory } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { dismissNotice } from "../notices/state";
import { wat, wax } from "../source/languages";
import { editor, language, text } from "../source/state";
import { complain } from "./command";
import { isOverLimit } from "./open";
import { inOnePiece } from "./task";

/** From here on, starting another worker costs less than the wait that it makes cancellable. */
const LONG_TEXT = 100_000;

export async function formatSource(): Promise<void> {
  if (![wax, wat].includes(language.peek())) return;
  dismissNotice("files");
  const before = text.peek().toString();
  const params = { text: before, language: language.peek().id };
  const ended = await inOnePiece<{ text: string } | { error: string }>(
    "Formatting",
    { method: "convert.formatted", params },
    before.length > LONG_TEXT,
  );
  if (ended.kind === "failed") complain(`Not formatted. Waxpad failed: ${ended.reason}`);
  if (ended.kind !== "done") return;
  const { outcome } = ended;
  if ("error" in outcome) complain(`Not formatted. ${outcome.error}`);
  else if (isOverLimit(outcome.text)) complain("Not formatted. It would pass the limit of 4 MB.");
  else if (outcome.text !== before) replaceLayout(before, outcome.text);
}

function replaceLayout(before: string, after: string): void {
  const { head } = editor.state.selection.main;
  const anchor = sameSpot(before, head, after);
  // The cursor's line stays at its height on the screen.
  const top = editor.coordsAtPos(head)?.top;
  const frame = editor.scrollDOM.getBoundingClientRect();
  const isInSight = top !== undefined && top >= frame.top && top < frame.bottom;
  const yMargin = isInSight ? top - frame.top : 0;
  editor.dispatch({
    changes: { from: 0, to: before.length, insert: after },
    selection: { anchor },
    effects: isInSight
      ? EditorView.scrollIntoView(anchor, { y: "start", yMargin })
      : editor.scrollSnapshot(),
    annotations: isolateHistory.of("full"),
  });
}

const isSpace = (character = "x") => /\s/.test(character);
const isWordy = (character = "") => /\w/.test(character);

/** Formatting moves white space, and adds or drops only punctuation, so the words keep count. */
function sameSpot(before: string, offset: number, after: string): number {
  let at = 0;
  for (let read = 0; read < offset; read++) {
    const character = before[read];
    if (isSpace(character)) continue;
    let next = at;
    const skips = isWordy(character) ? (found?: string) => !isWordy(found) : isSpace;
    while (next < after.length && skips(after[next])) next++;
    if (isWordy(character) || after[next] === character) at = next + 1;
  }
  // A cursor at the start of a word stays there.
  if (isSpace(before[offset - 1] ?? " ") && !isSpace(before[offset] ?? " ")) {
    while (isSpace(after[at])) at++;
  }
  return Math.min(at, after.length);
}
