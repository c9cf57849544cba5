import assert from "node:assert/strict";
import { test } from "node:test";
import { linearAxis, logAxis } from "../../web/features/profile/axes";
import { change, compact, percentage } from "../../web/features/profile/figures";
import { layOut } from "../../web/features/profile/flames";
import { shortName } from "../../web/features/profile/short-name";
import { spread, sweep } from "../../web/features/profile/sweep";

test("axes have round, whole marks, and room for their greatest value", () => {
  assert.deepEqual(linearAxis(0, 218_906, true).marks, [0, 5e4, 1e5, 15e4, 2e5, 25e4]);
  assert.deepEqual(linearAxis(0, 2, true).marks, [0, 1, 2]);
  assert.deepEqual(linearAxis(-7, 12, false).marks, [-5, 0, 5, 10]);
  assert.deepEqual(logAxis(1e8).marks, [1, 100, 1e4, 1e6, 1e8]);
  for (const most of [1, 9, 10, 11, 999, 123_456_789]) {
    for (const { share, marks } of [linearAxis(0, most, true), logAxis(most)]) {
      assert.ok(share(most) <= 1 && share(marks.at(-1)) === 1 && marks.length <= 6, `${most}`);
    }
  }
});

test("rounding never hides a difference", () => {
  const changes = [100, 101, 80, 50, 1234, 0].map((after) => change(100, after));
  const said = ["the same", "1% more", "20% fewer", "2× fewer", "12× more", "100 fewer"];
  assert.deepEqual(changes, said);
  assert.equal(change(1e9, 1e9 + 1), "< 0.1% more");
  assert.equal(percentage(9999, 10_000), "> 99%");
  assert.deepEqual([9999, 12_345, 999_999, 5e9].map(compact), ["9,999", "12.3K", "1M", "5B"]);
});

test("a frame stands under its caller, and a narrow one appears once that fills the width", () => {
  const frames = [
    [null, 1000],
    [0, 500],
    [0, 250],
    [2, 1],
  ];
  const tree = frames.map(([parent, total]) => ({ parent, total }));
  const laidOut = (zoom) =>
    layOut(tree, zoom).map(({ frame, depth, left, width }) => `${[frame, depth, left, width]}`);
  assert.deepEqual(laidOut(null), ["0,0,0,1", "1,1,0,0.5", "2,1,0.5,0.25"]);
  assert.deepEqual(laidOut(2), ["0,0,0,1", "2,1,0,1", "3,2,0,0.004"]);
});

test("a sweep has both ends, and narrows to where an exponential can be counted", async () => {
  assert.deepEqual(spread(-1, 2), [-1, 0, 1, 2]);
  for (const most of [10, 50, 1000, 2 ** 52]) {
    let tooLong = 0;
    const count = async (n: number) => {
      tooLong += Number(n > 26);
      return { outcome: n > 26 ? "over-budget" : "returned", profile: { total: 2 ** n } };
    };
    const { points, end } = await sweep(0, most, count, () => {});
    assert.ok(points.length >= 6 && tooLong <= 12, `${most}`);
    assert.ok(
      most === 10 ? !end && points.at(-1)[0] === 10 : end.at > 26 && end.at < 33,
      `${most}`,
    );
  }
});

test("a long name from Rust or C++ keeps the end of its path", () => {
  const names = {
    "<core::str::iter::Split<P> as core::iter::traits::iterator::Iterator>::next": "Split::next",
    "core::ptr::const_ptr::<impl *const T>::offset_from": "const_ptr::offset_from",
    "core::ptr::drop_in_place<alloc::boxed::Box<dyn Fn() -> u8>>": "ptr::drop_in_place",
    "words::parser::tally::{{closure}}": "tally::{{closure}}",
    "std::__1::size_t geo::share<int>(std::__1::vector<int> const&) const": "geo::share",
    "void std::__1::swap<int*>(int*&, int*&)": "std::swap",
    "std::__1::basic_ostream<char>::operator<<(int)": "basic_ostream::operator<<",
    "bool std::__1::operator!=[abi:ne190107]<int>(int const&, int const&)": "std::operator!=",
    "geo::Less::operator()(geo::Point, geo::Point) const": "Less::operator()",
  };
  assert.deepEqual(Object.keys(names).map(shortName), Object.values(names));
  for (const whole of ["a::b::c(int)", "area(std::__1::vector<int> const&)", "x".repeat(40)]) {
    assert.equal(shortName(whole), whole);
  }
});
