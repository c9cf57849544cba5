import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { handoutLink, usableLink } from "../../core/links/program";
import { DEFAULT_EMBEDDED, PANES, paneNames } from "../../core/page/layout";
import { isLessonOpen } from "../../core/page/lesson";
import { useCopying } from "../../ui/copying";
import { Icon } from "../../ui/Icon";
import { Tabs } from "../../ui/Tabs";
import { QrCode } from "./QrCode";
import { bugReport, embedSnippet } from "./snippets";

const WAYS = [
  { id: "share-link", label: "Link" },
  { id: "share-qr", label: "QR code" },
  { id: "share-embed", label: "Embed" },
  { id: "share-report", label: "Bug report" },
];

export interface DialogProps {
  /** The link to the editor's code, with a preview if it can have one. */
  previewedLink: string | null;
  onClose(): void;
}

export function ShareDialog({ previewedLink, onClose }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const way = useSignal(WAYS[0].id);
  const hasMyCode = useSignal(false);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const withCode = usableLink();
  const offersCode = isLessonOpen.value && (withCode !== null || way.value === "share-report");
  const sendsCode = !isLessonOpen.value || hasMyCode.value;
  const link = (sendsCode && withCode) || (handoutLink() ?? "");
  const previewed = previewedLink?.startsWith(`${link}&preview=`) ? previewedLink : link;
  return (
    <dialog ref={dialog} class="share-dialog" aria-label="Ways to share" onClose={onClose}>
      <div class="pane-header">
        <Tabs
          label="Ways to share"
          panel="panel-share"
          tabs={WAYS}
          shown={way.value}
          choose={(id) => {
            way.value = id;
          }}
        />
        <div class="pane-tools">
          <button
            type="button"
            class="quiet"
            aria-label="Close"
            onClick={() => dialog.current?.close()}
          >
            <Icon name="close" />
          </button>
        </div>
      </div>
      <div class="share-panel" role="tabpanel" id="panel-share" aria-labelledby={`tab-${way}`}>
        {offersCode && (
          <label>
            <input
              type="checkbox"
              checked={hasMyCode.value}
              onChange={({ currentTarget }) => {
                hasMyCode.value = currentTarget.checked;
              }}
            />
            Include the editor's code, not only the lesson
          </label>
        )}
        {way.value === "share-link" && (
          <Copyable label="Link" text={previewed}>
            Everything is in the link itself. Nothing is uploaded, and it does not expire.
          </Copyable>
        )}
        {way.value === "share-qr" && <QrCode link={link} />}
        {way.value === "share-embed" && <Embed link={previewed} />}
        {way.value === "share-report" && (
          <Copyable label="Markdown" text={bugReport(link, sendsCode)}>
            {`Markdown for an issue: ${sendsCode ? "the code, what came of it, your browser," : "your browser"} and the link.`}
          </Copyable>
        )}
      </div>
    </dialog>
  );
}

function Embed({ link }: { link: string }) {
  const chosen = useSignal(DEFAULT_EMBEDDED);
  const offered = paneNames.filter((name) => name !== "lesson" || isLessonOpen.value);
  const panes = offered.filter((name) => chosen.value.includes(name));
  return (
    <>
      <fieldset>
        <legend class="visually-hidden">Panes</legend>
        {offered.map((name) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={panes.includes(name)}
              disabled={panes.length === 1 && panes[0] === name}
              onChange={({ currentTarget }) => {
                const others = panes.filter((other) => other !== name);
                chosen.value = currentTarget.checked ? [...others, name] : others;
              }}
            />
            {PANES[name]}
          </label>
        ))}
      </fieldset>
      <Copyable label="HTML" text={embedSnippet(link, panes)}>
        For slides or a course page. The compiler loads only when a visitor needs it.
      </Copyable>
    </>
  );
}

function Copyable({ label, text, children }: { label: string; text: string; children: string }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const isDenied = useSignal(false);
  const { isCopied, copy } = useCopying();
  const onClick = async () => {
    isDenied.value = !(await copy(text));
    if (!isDenied.value) return;
    field.current?.focus();
    field.current?.select();
  };
  return (
    <>
      <textarea
        ref={field}
        readOnly
        rows={text.includes("\n") ? 14 : 5}
        aria-label={label}
        value={text}
      />
      <div class="share-footer">
        <p class="share-remark" role="status">
          {isDenied.value
            ? "The browser did not allow the clipboard. The text is selected for you to copy."
            : children}
        </p>
        <button type="button" class="primary" aria-live="polite" onClick={onClick}>
          {isCopied ? "Copied" : "Copy"}
        </button>
      </div>
    </>
  );
}
