import assert from "node:assert/strict";
import { test } from "node:test";
import { withEmptyPages, withoutEmptyPages } from "../../web/workers/python/sparse";

const PAGE = 1 << 14;

test("any byte comes back in its place, and only its page is stored", () => {
  for (const length of [1, PAGE, 5 * PAGE, 5 * PAGE + 128]) {
    for (const at of [0, PAGE - 1, PAGE, length - 1].filter((at) => at < length)) {
      const bytes = new Uint8Array(length);
      bytes[at] = 7;
      const packed = withoutEmptyPages(bytes);
      assert.equal(packed.length, 12 + PAGE);
      assert.deepEqual(withEmptyPages(packed.buffer), bytes);
    }
  }
});

test("full pages and empty ones keep their order", () => {
  const bytes = Uint8Array.from({ length: 9 * PAGE + 5 }, (_, at) => Math.floor(at / PAGE) % 4);
  assert.deepEqual(withEmptyPages(withoutEmptyPages(bytes).buffer), bytes);
});
