/**
 * Answers that stand in while Python starts: the build's, for the examples and the tour, and the
 * last visit's. They are this same compiler's, and the module in them is run for real.
 */

import { recordings, version } from "waxpad:python";
import { fromBase64 } from "../../workers/common/base64";
import type { Request, Response } from "../../workers/protocols/compiler";
import type { RecordedAnswer, Recording } from "../../workers/protocols/requests.generated";
import { hasFiles } from "../project/state";
import { lengthOf, type Sources } from "./state";

const CACHE = `waxpad last visit ${new URL("..", import.meta.url)}`;
const ADDRESS = new URL("last-visit", import.meta.url);

export const builtRecordings = [...recordings];

const loaded = new Map<string, Promise<Recording | null>>();

export async function findRecording(inputs: Sources): Promise<Recording | null> {
  const candidates = [
    ...builtRecordings
      .filter(({ length }) => length === lengthOf(inputs))
      .map(({ url }) => load(url, () => fetch(url))),
    load(CACHE, lastVisit),
  ];
  for (const candidate of candidates) {
    const recording = await candidate;
    if (recording && isOf(recording, inputs)) return recording;
  }
  return null;
}

export function recordedResponse(answers: RecordedAnswer[], request: Request): Response | null {
  // Recorded rows start at the top, and serve any window that lies within them.
  const { first = 0, count = 0, ...params } = request.params as Record<string, unknown>;
  const answer = answers.find(({ method, params: all }) => {
    const { first: _, count: most = 0, ...recorded } = all;
    const isEnough = Number(first) + Number(count) <= Number(most);
    return method === request.method && isEnough && isSame(params, recorded);
  });
  if (!answer) return null;
  const bytes = answer.base64 === null ? undefined : fromBase64(answer.base64);
  return { document: request.document, value: answer.value, bytes };
}

/** What the engine refuses runs on the interpreter, which comes with the compiler. */
export const needsNoCompiler = ({ modules }: Recording) =>
  modules.every(
    ({ answers, runs }) =>
      runs.length > 0 ||
      answers.every(({ base64 }) => base64 === null || WebAssembly.validate(fromBase64(base64))),
  );

export async function keepForNextVisit(recording: Recording): Promise<void> {
  try {
    const cache = await caches.open(CACHE);
    await cache.put(ADDRESS, Response.json(recording, { headers: { version } }));
  } catch {
    // Storage is full or denied, so the next visit waits for the compiler.
  }
}

async function lastVisit(): Promise<globalThis.Response | null> {
  const kept = await caches.match(ADDRESS, { cacheName: CACHE });
  return kept?.headers.get("version") === version ? kept : null;
}

function load(key: string, get: () => Promise<globalThis.Response | null>) {
  const recording =
    loaded.get(key) ??
    get()
      .then((response) => response?.json() as Promise<Recording> | null)
      .catch(() => null);
  loaded.set(key, recording);
  return recording;
}

function isOf({ modules, isLinked, defines }: Recording, inputs: Sources): boolean {
  return (
    modules.length === inputs.length &&
    modules.every(({ name, language, text }, at) => {
      const input = inputs[at];
      return (
        text.length === input.text.length &&
        name === (hasFiles.peek() ? input.name : "") &&
        language === input.language.id &&
        isLinked === input.isLinked &&
        isSame(defines, input.defines) &&
        text === input.text.toString()
      );
    })
  );
}

/** As JSON, whatever the order of the keys. */
export function isSame(a: unknown, b: unknown): boolean {
  const sorted = (_key: string, value: unknown) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}
