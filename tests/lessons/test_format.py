import pytest

from tests.lessons.reader import FROZEN, call_each, programs_of, read_courses

START = "```wax start\nfn f() {}\n```\n"
EXERCISE = f"# A\n\n## Exercise\n\n{START}\n"


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_the_frozen_file_of_format_1_opens_whole(mark, newline):
    (course,) = read_courses(mark + FROZEN.read_text(encoding="utf-8").replace("\n", newline))
    first, second = course["lessons"]
    assert course["title"] == "Week 3: Division"
    assert (first["id"], first["title"], second["id"]) == ("sharing", "Sharing out", "très-bien")
    assert [block["type"] for block in first["body"]] == ["paragraph", "listing", "listing", "code"]
    wax, wat = programs_of(first)
    assert (wax["language"], wax["view"], wat["language"]) == ("wax", "tree", "wat")
    assert wax["expected"] == [
        {"call": "divide", "args": ["7", "2"], "results": "3, 1"},
        {"call": "divide", "args": ["1", "0"], "traps": True},
    ]
    exercise = first["exercise"]
    assert exercise["task"][0]["text"] == "Refuse nothing"
    assert exercise["start"]["expected"] == [
        {"call": "halve", "args": ["0x10"], "results": "8", "output": "16\n"},
        {"call": "halve", "args": ["0"], "throws": "empty", "output": "0\n"},
    ]
    assert [hint[0]["text"] for hint in exercise["hints"]] == ["Print first.", "`throw empty();`"]
    assert exercise["solution"]["text"].endswith("    n /s 2;\n}\n")
    assert "exercise" not in second


# A file, the line of its fault, and some words of the message.
MALFORMED = [
    ("", 1, "no lesson"),
    ("\n\nHello\n\n# A\n", 3, "must begin with"),
    ("---\ntitle: T\nwaxpad-lesson: 2\n---\n# A\n", 3, "format “2”"),
    ("---\nwaxpad-lesson: 1\n---\n\n# A\n\n# a\n", 7, "two lessons are named “a”"),
    ("# A\n\n#\n", 3, "no title"),
    ("# A\n\n[x]: https://x.test\n\n- one\n- two\n\n```wax program\nfn\n", 8, "not closed"),
    ("# A\n\n```wax program\nfn\n\n```expect\nf() -> 1\n```\n", 3, "not closed"),
    ("# A\n\n```wax progam\n```\n", 3, "“progam” is no kind of block"),
    ("# A\n\n```wax program fast\n```\n", 3, "“fast” is no option"),
    ("# A\n\n```expect\nf() -> 1\n```\n", 3, "must follow"),
    (f"# A\n\n{START}", 3, "belongs under"),
    ("# A\n\n- a\n  ```wax program\n  fn\n  ```\n", 3, "a list"),
    ("# A\n\n## Exercise\n\nText\n", 3, "no “wax start” block"),
    (EXERCISE, 3, "no “expect” block"),
    (EXERCISE + START, 9, "only one"),
    (EXERCISE + "```wax program\n```\n", 9, "belongs before"),
    *[
        (EXERCISE + f"```expect\nf() -> 1\n\n{line}\n```\n", 12, f"“{line}” should read like")
        for line in ["f()", "f -> 1", "f() = 1", "f() ->", "f() -> 1 prints 2", r'f() prints "\q"']
    ],
]


def test_a_malformed_file_is_refused_with_its_line():
    messages = read_courses(*(text for text, _, _ in MALFORMED))
    for message, (text, line, words) in zip(messages, MALFORMED, strict=True):
        assert str(message).startswith(f"Line {line}: ") and words in message, text


def test_a_file_cut_anywhere_opens_or_is_refused():
    text = FROZEN.read_text(encoding="utf-8")
    for course in read_courses(*(text[:end] for end in range(len(text))), "# A\n" + ">" * 50_000):
        assert course.startswith("Line ") if isinstance(course, str) else course["lessons"]


def seen(*values, outcome="returned", output="", reason=""):
    return {"outcome": outcome, "values": values, "output": output, "reason": reason}


JUDGED = [
    ("f() -> 2.0,0x10", seen("2", "16"), True),
    ("f() -> 1_000", seen("1000"), True),
    ("f() -> 1e-7", seen("1e-7"), True),
    ("f() -> 1000000000000000000000.0", seen("1e+21"), True),
    ("f() -> {point|x:1,y:-2}", seen("{point| x: 1, y: -2}"), True),
    ("f() -> 9007199254740993", seen("9007199254740992"), False),
    ("f() -> -1", seen("1"), False),
    ("f() -> 1", seen("1", "1"), False),
    ("f() -> 1, 2", seen("12"), False),
    ('f() -> "a b"', seen('"ab"'), False),
    ("f() -> 1", seen("1", output="debugging"), True),
    ('f() prints "a\\n"', seen(output="a"), False),
    ('f() prints "a"', seen(output="a", outcome="timed-out"), False),
    ("f() traps", seen(outcome="trapped"), True),
    ("f() traps", seen(outcome="failed"), False),
    ("f() traps", seen("0"), False),
    ("f() throws low", seen(outcome="trapped", reason="uncaught exception low(1)"), True),
    ("f() throws low", seen(outcome="trapped", reason="uncaught exception slow(1)"), False),
    ("f() throws zero", seen(outcome="trapped", reason="divide by zero"), False),
]


def test_a_call_is_judged_by_its_values_not_their_spelling():
    expectations = call_each("parseExpectation", [[line] for line, _, _ in JUDGED])
    pairs = [[expected, case[1]] for expected, case in zip(expectations, JUDGED, strict=True)]
    for met, (line, observed, wanted) in zip(call_each("isMet", pairs), JUDGED, strict=True):
        assert met == wanted, (line, observed)
