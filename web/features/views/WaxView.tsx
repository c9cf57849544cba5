/** The Wax that the dump became, in an editor that cannot be edited. */

import { convertSource } from "../../core/conversion/convert";
import { Button } from "../../ui/Button";
import { decorationField } from "../../ui/codemirror";
import "./wax-view.css";
import { EditorState, type StateEffect } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { ask } from "../../core/compiler/client";
import { NoOutput } from "../../core/compiler/NoOutput";
import { Query, useQuery } from "../../core/compiler/query";
import { input } from "../../core/compiler/state";
import { wax } from "../../core/languages";
import { highlighting } from "../../core/languages/highlighting";
import { whileWorking } from "../../core/page/work";
import { selectSource } from "../../core/project/commands";
import { focus } from "../../core/project/state";
import { foldedLibrary } from "../../ui/folded-library";
import { ViewBar } from "../../ui/ViewBar";
import type { Focus, PageSpan } from "../../workers/protocols/requests.generated";

const generated = new Query("translation.wax", () => ({}));
const focused = new Query("translation.focused", () => ({ focus: focus.value }));

/** The focus that came from this view, which therefore need not scroll to it. */
let ownFocus: Focus | null = null;

const [marked, mark] = decorationField();
const highlight = Decoration.mark({ class: "wax-marked" });

async function followSelection({ from, to }: PageSpan): Promise<void> {
  if (generated.isStale.peek()) return;
  const asked = input.peek();
  const { value } = await ask("translation.behind", { start: from, end: to });
  if (!value || asked !== input.peek()) return;
  selectSource(value.span, value.place);
  ownFocus = focus.peek();
}

const libraryParts = ({ doc }: EditorState) =>
  doc.length > 0 ? (generated.answer.peek()?.value?.library ?? []) : [];

function makeViewer(): EditorView {
  return new EditorView({
    extensions: [
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": "Generated Wax", tabindex: "0" }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((transaction) => transaction.isUserEvent("select"))) {
          whileWorking(followSelection(state.selection.main));
        }
      }),
      EditorView.lineWrapping,
      lineNumbers(),
      highlighting,
      wax.syntax,
      marked,
      foldedLibrary(libraryParts),
    ],
  });
}

export function WaxView() {
  const text = useQuery(generated)?.text;
  const linked = useQuery(focused);
  const holder = useRef<HTMLDivElement>(null);
  const viewer = useMemo(makeViewer, []);

  useLayoutEffect(() => {
    holder.current?.append(viewer.dom);
    return () => viewer.destroy();
  }, []);
  useLayoutEffect(() => {
    const changes = { from: 0, to: viewer.state.doc.length, insert: text ?? "" };
    viewer.dispatch({ changes, effects: mark.of(Decoration.none) });
  }, [text]);
  useLayoutEffect(() => {
    // Its offsets hold only in the Wax that they were found in.
    if (focused.answer.peek()?.input !== generated.answer.peek()?.input) return;
    const span = linked?.span && linked.span.to <= viewer.state.doc.length ? linked.span : null;
    const ranges = span && span.from < span.to ? highlight.range(span.from, span.to) : [];
    const effects: StateEffect<unknown>[] = [mark.of(Decoration.set(ranges))];
    if (span && ownFocus !== focus.peek()) {
      effects.push(EditorView.scrollIntoView(span.from, { y: "nearest", yMargin: 96 }));
    }
    viewer.dispatch({ effects });
  }, [linked, text]);

  const isShown = text !== undefined;
  return (
    <>
      <ViewBar>
        <span>Generated from the Lambda</span>
        <Button class="small" disabled={!isShown} onClick={() => whileWorking(convertSource(wax))}>
          Open as Wax
        </Button>
      </ViewBar>
      <div
        class="viewer wax-view"
        data-testid="generated-wax"
        data-stale={generated.isStale.value}
        hidden={!isShown}
        ref={holder}
      />
      {!isShown && <NoOutput what="Wax" failure={generated.answer.value?.failure} />}
    </>
  );
}
