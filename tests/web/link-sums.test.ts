import assert from "node:assert/strict";
import { test } from "node:test";
import { changedPart, codeSum, settingsSum, sumOf } from "../../web/core/links/checksum";
import { encodeText } from "../../web/core/links/codec";
import { pairsIn } from "../../web/core/links/escapes";
import { parseFragment } from "../../web/core/links/fragment";

const CODE = encodeText("#[export] fn f(n: i32, text: &extern) -> i32 { n * 21; }");
const SETTINGS = "&call=f&args=12,a%20b&defines=v=5.1.0";
const SUM = codeSum({ code: CODE }) + settingsSum(parseFragment(SETTINGS));
const HEAD = `code=${CODE}&sum=${SUM}`;
const LINK = HEAD + SETTINGS;

const changeIn = (link: string) => changedPart(parseFragment(link));
const swapped = (text: string, at: number) =>
  text.slice(0, at) + (text[at] === "7" ? "8" : "7") + text.slice(at + 1);
const signed = (keys: string) => `sum=${sumOf(parseFragment(keys))}&`;

test("each changed letter of the code or the settings is noticed", () => {
  for (let at = 0; at < CODE.length; at++) {
    assert.equal(changeIn(LINK.replace(CODE, swapped(CODE, at))), "code");
  }
  for (let at = 0; at < SETTINGS.length; at++) {
    assert.equal(changeIn(HEAD + swapped(SETTINGS, at)), "settings");
  }
});

test("each changed letter of all that is packed is noticed, in every kind of link", () => {
  const course = `course=${encodeText("# Sums\n\nAdd 1.\n")}`;
  const kinds = ["files", "submission"].map((key) => `${key}=${CODE}`);
  for (const keys of [...kinds, course, `code=${CODE}&${course}`, `${kinds[0]}&${course}`]) {
    const sum = signed(keys);
    assert.equal(changeIn(`${sum}${keys}%3E`), undefined);
    for (let at = 0; at < keys.length; at++) {
      assert.equal(changeIn(sum + swapped(keys, at)), "code", swapped(keys, at));
    }
  }
});

test("a comma, a space or a sign that is changed or lost is noticed", () => {
  for (const [made, changed] of [
    ["args=12,3", "args=123"],
    ["args=12,3", "args=12+3"],
    ["args=,3", "args=3"],
    ["argv=a%2Cb,5", "argv=a,b,5"],
    ["stdin=1%202", "stdin=1%2C2"],
    ["stdin=1%202", "stdin=1+2"],
    ["stdin=1%0A", "stdin=1%0D"],
    ["cmdline=a%20b", "cmdline=ab"],
    ["defines=a=1,b=2", "defines=a=1+b=2"],
    ["imports=env.a=1,env.b=2", "imports=env.a=1env.b=2"],
  ]) {
    assert.equal(changeIn(signed(made) + changed), "settings", changed);
  }
});

test("a cut in the sum or the settings is noticed, and the code is not doubted", () => {
  for (let end = HEAD.length - SUM.length; end < LINK.length; end++) {
    assert.equal(changeIn(LINK.slice(0, end)), "settings");
  }
});

test("what mail, chat and URLSearchParams do to a link is no change", () => {
  const harmless = [
    LINK,
    `${LINK}).`,
    `${LINK}&view=wat&prev`,
    LINK.replaceAll("&", "&amp;"),
    LINK.replace(CODE, `${CODE.slice(0, 9)}%0D%0A${CODE.slice(9)}`),
    encodeURIComponent(LINK),
    new URLSearchParams(LINK).toString(),
  ];
  for (const link of harmless) assert.equal(changeIn(link), undefined, link);
  const { defines } = parseFragment(`${new URLSearchParams("defines=a=1,b=2")}`);
  assert.deepEqual(pairsIn(defines).flat(), ["a", "1", "b", "2"]);
});

test("a line may break in the sum, and anything may follow a link that ends in it", () => {
  const bare = `code=${CODE}&sum=${codeSum({ code: CODE })}${settingsSum({})}`;
  for (let at = bare.length - SUM.length; at < bare.length; at++) {
    assert.equal(changeIn(`${bare.slice(0, at)}%0D%0A%20${bare.slice(at)}`), undefined);
  }
  for (const tail of ["%3E", "%22", "!", "?", ";", "]", "*", "_", "%E3%80%82", "%20and%20so"]) {
    assert.equal(changeIn(bare + tail), undefined, tail);
  }
});
