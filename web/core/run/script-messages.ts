/** A script can take over its worker, so the page believes only messages of these shapes. */

import * as v from "valibot";
import {
  type FromRunner,
  MAX_CANVAS_SIDE,
  MAX_ERROR_TEXT,
  MAX_FOLDER_ENTRIES,
  MAX_FRAMES,
} from "../../workers/protocols/runner";
import type { ScriptEnding } from "../../workers/protocols/script";

/** A thousand directories, one inside the other, with the longest names. */
const MAX_PATH = 256_000;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const words = v.pipe(v.string(), v.maxLength(MAX_ERROR_TEXT));
const side = v.pipe(count, v.minValue(1), v.maxValue(MAX_CANVAS_SIDE));

const ending: v.GenericSchema<ScriptEnding> = v.variant("kind", [
  v.strictObject({ kind: v.literal("finished"), ms: v.pipe(v.number(), v.finite()) }),
  v.strictObject({ kind: v.literal("exited"), status: count }),
  v.strictObject({ kind: v.literal("out-of-memory") }),
  v.strictObject({
    kind: v.literal("uncaught"),
    error: words,
    isTrap: v.boolean(),
    hint: v.nullable(words),
    trace: v.pipe(
      v.array(
        v.union([
          v.strictObject({ file: words, name: words, line: count }),
          v.strictObject({ file: v.nullable(words), func: count, offset: v.nullable(count) }),
        ]),
      ),
      v.maxLength(MAX_FRAMES),
    ),
  }),
]);

const picture = v.pipe(
  v.strictObject({ width: side, height: side, pixels: v.instance(Uint8Array) }),
  v.check(({ width, height, pixels }) => pixels.buffer.byteLength === 4 * width * height),
);

const files = v.pipe(
  v.array(v.strictTuple([v.pipe(v.string(), v.maxLength(MAX_PATH)), v.instance(Uint8Array)])),
  v.maxLength(MAX_FOLDER_ENTRIES),
);

const message = v.variant("kind", [
  v.strictObject({ kind: v.literal("started") }),
  v.strictObject({ kind: v.literal("printed"), text: v.string() }),
  v.strictObject({ kind: v.literal("drew"), picture }),
  v.strictObject({ kind: v.literal("wrote"), files }),
  v.strictObject({
    kind: v.literal("recorded"),
    events: v.string(),
    call: v.optional(words),
    ending: v.optional(words),
    whyCut: v.optional(words),
  }),
  v.strictObject({ kind: v.literal("reply"), reply: ending }),
]);

export const isGenuine = (received: unknown): received is FromRunner => v.is(message, received);

const counted = v.strictObject({
  kind: v.literal("counted"),
  thread: v.number(),
  total: v.pipe(v.number(), v.minValue(0)),
  report: v.instance(Uint8Array),
});

export const isGenuineOrCounted = (received: unknown) =>
  isGenuine(received) || v.is(counted, received);
