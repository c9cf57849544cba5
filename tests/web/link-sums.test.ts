import assert from "node:assert/strict";
import { test } from "node:test";
import { changedPart, codeSum, settingsSum } from "../../web/core/links/checksum";
import { encodeText } from "../../web/core/links/codec";
import { parseFragment } from "../../web/core/links/fragment";

const CODE = encodeText("#[export] fn f(n: i32, text: &extern) -> i32 { n * 21; }");
const SETTINGS = "&call=f&args=12,a%20b&defines=v=5.1.0";
const SUM = codeSum({ code: CODE }) + settingsSum(parseFragment(SETTINGS));
const HEAD = `code=${CODE}&sum=${SUM}`;
const LINK = HEAD + SETTINGS;

const changeIn = (link: string) => changedPart(parseFragment(link));

test("each changed letter of the code or the settings is noticed", () => {
  const swapped = (text: string, at: number) =>
    text.slice(0, at) + (text[at] === "7" ? "8" : "7") + text.slice(at + 1);
  for (let at = 0; at < CODE.length; at++) {
    assert.equal(changeIn(LINK.replace(CODE, swapped(CODE, at))), "code");
  }
  for (let at = 0; at < SETTINGS.length; at++) {
    assert.equal(changeIn(HEAD + swapped(SETTINGS, at)), "settings");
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
