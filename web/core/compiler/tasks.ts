/** Long work, with progress and a way to cancel it. */

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type {
  Exact,
  Method,
  Params,
  Reply,
  Request,
  Response,
} from "../../workers/protocols/compiler";
import type { Finished, Progress } from "../../workers/protocols/requests.generated";
import type { Document } from "../project/document";
import { documents, shownDocument } from "../project/state";
import { ask, askAbout } from "./client";
import { Connection } from "./connection";
import { compilerStatus, input, work } from "./state";

/** Quicker work ends without a progress bar ever having been seen. */
const QUIET_MS = 300;
/** The user can cancel, so a worker of its own needs no watchdog to speak of. */
const ENDLESS_MS = 24 * 3600 * 1000;

/** `stale` means that the program changed, or that other work took this one's place. */
export type Ended<T> =
  | { kind: "done"; outcome: T }
  | { kind: "failed"; reason: string }
  | { kind: "cancelled" | "stale" };

interface Control {
  report(fraction: number): void;
  /** Aborted once the work has ended, however it did. */
  ended: AbortSignal;
}

let supersede: (() => void) | null = null;

/** Work on the text in the editor is of no use once that, or a module that it imports, changes. */
const editedText = computed(() => [input.value, shownDocument.value]);

function track<T>(
  label: string,
  subject: ReadonlySignal<unknown>,
  run: (control: Control) => Promise<Ended<T>>,
): Promise<Ended<T>> {
  supersede?.();
  return new Promise((resolve) => {
    const controller = new AbortController();
    const cancel = () => end({ kind: "cancelled" });
    const fraction = signal<number | undefined>(undefined);
    const show = () => {
      const status = compilerStatus.value;
      const doing = status === "ready" ? label : "Waiting for the compiler";
      // A failed compiler has a notice, whose Retry lets the work go on.
      work.value = status === "failed" ? null : { label: doing, fraction: fraction.value, cancel };
    };
    const timer = setTimeout(
      () => controller.signal.addEventListener("abort", effect(show)),
      QUIET_MS,
    );
    const began = subject.peek();
    const unsubscribe = subject.subscribe((latest) => latest !== began && end({ kind: "stale" }));
    function end(ended: Ended<T>): void {
      if (controller.signal.aborted) return;
      controller.abort();
      clearTimeout(timer);
      unsubscribe();
      supersede = null;
      work.value = null;
      resolve(ended);
    }
    supersede = () => end({ kind: "stale" });
    const report = (done: number) => {
      fraction.value = done;
    };
    run({ report, ended: controller.signal }).then(end);
  });
}

type Sliced = { [M in Method]: Progress extends Reply<M> ? M : never }[Method];
export type Outcome<M extends Method> = Extract<Reply<M>, Finished<unknown>>["outcome"];

function failed({ failure }: Response): Ended<never> {
  return { kind: "failed", reason: failure ?? "the compiler was restarted" };
}

interface SliceOptions {
  bytes?: Uint8Array;
  document?: Document;
  /** Called once, if the first slice does not finish the work. */
  onLong?(): void;
}

/**
 * A request of `bridge.tasks`: the compiler answers others between its slices.
 * It is about the text in the editor, unless it is given a `document`, whose bytes never change.
 */
export function inSlices<M extends Sliced, P extends Params<M>>(
  label: string,
  method: M,
  params: Exact<M, P>,
  { bytes, document, onLong }: SliceOptions = {},
): Promise<Ended<Outcome<M>>> {
  const subject = document ? computed(() => documents.value.includes(document)) : editedText;
  const about = document ?? input.peek().document;
  return track(label, subject, async ({ report, ended }) => {
    let response: Response<Progress | Finished<unknown>> = await askAbout<M, P>(
      about,
      method,
      params,
      bytes,
    );
    if (response.value && "number" in response.value) onLong?.();
    while (response.value && "number" in response.value) {
      const { number, fraction } = response.value;
      report(fraction);
      response = await askAbout(about, ended.aborted ? "tasks.drop" : "tasks.resume", { number });
    }
    if (!response.value) return failed(response);
    return { kind: "done", outcome: response.value.outcome as Outcome<M> };
  });
}

/** A request that cannot be sliced. A long one gets a worker that is thrown away afterwards. */
export function inOnePiece<M extends Method, P extends Params<M>>(
  label: string,
  method: M,
  params: Exact<M, P>,
  isLong: boolean,
): Promise<Ended<Reply<M>>> {
  return track(label, editedText, async ({ ended }) => {
    const response = await (isLong
      ? askAside<Reply<M>>({ method, document: "", params }, ended)
      : ask<M, P>(method, params));
    return response.value ? { kind: "done", outcome: response.value } : failed(response);
  });
}

function askAside<T>(request: Request, ended: AbortSignal): Promise<Response<T>> {
  return new Promise((resolve) => {
    const jobs = [{ request, done: (response: Response) => resolve(response as Response<T>) }];
    const connection: Connection = new Connection({
      progress() {},
      idle: () => jobs.length > 0 && connection.send(jobs.splice(0), ENDLESS_MS),
      dead: (failure) => resolve({ value: null, failure }),
    });
    ended.addEventListener("abort", () => connection.kill("it is no longer needed"));
  });
}
