/** The panes show the last project until the compiler has answered for this one. It may be private. */

import "./veil.css";
import { computed, effect } from "@preact/signals";
import { watchedQueries } from "../../core/compiler/query";
import { compiled } from "../../core/compiler/state";
import { isPresenting } from "../../core/page/layout";
import { privateMark } from "../../core/page/lesson";
import type { Document } from "../../core/project/document";
import { documents } from "../../core/project/state";
import { pageState } from "../../core/run/page-state";
import { shownRun } from "../../core/run/state";

const privateDocuments = new WeakSet<Document>();

effect(() => {
  if (privateMark.value) for (const each of documents.value) privateDocuments.add(each);
});

const isPrivateLeftOver = computed(() =>
  [compiled.value, shownRun.value?.call, ...watchedQueries.value.map(({ answer }) => answer.value)]
    .flatMap((shown) => shown?.input.document ?? [])
    .some((each) => !documents.value.includes(each) && privateDocuments.has(each)),
);

let isVeiled = false;
effect(() => {
  // Some views ask the compiler in ways of their own, so the veil stays until all have answers.
  isVeiled =
    isPresenting.value && (isPrivateLeftOver.value || (isVeiled && pageState.value === "working"));
  document.body.classList.toggle("veiled", isVeiled);
});
