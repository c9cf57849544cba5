"""Generated programs that both playgrounds compile without a word, and their results."""

from typing import NamedTuple

_FUNCTION = """\
fn step_{seed}_{n}(x: i32, limit: i32) -> i32 {{
    let total = {constant};
    let i = 0;
    while i <s limit {{
        if (i & 1) == 0 {{
            total += x * i;
        }} else {{
            total -= i + {n};
        }}
        i += 1;
    }}
    let scale = total as f64_s;
    if scale < 0.0 {{
        return 0;
    }}
    total + {rest};
}}

"""
_MAIN = """\
#[export = "main"]
fn main() -> i32 {{
    step_{seed}_{last}(3, 4);
}}
"""
_LINES_EACH = _FUNCTION.count("\n")


class Program(NamedTuple):
    """A chain of 17-line functions. No two seeds have a function in common."""

    lines: int
    seed: int = 0

    @property
    def count(self):
        return round((self.lines - _MAIN.count("\n")) / _LINES_EACH)

    def constant(self, n):
        """It is added to the result, and appears nowhere else in the text."""
        return 100_000 + 1000 * n + 10 * (self.seed % 100)

    def name(self, n):
        return f"step_{self.seed}_{n}"

    @property
    def text(self):
        functions = [
            _FUNCTION.format(
                seed=self.seed,
                n=n,
                constant=self.constant(n),
                rest=f"{self.name(n - 1)}(x, limit)" if n else "x",
            )
            for n in range(self.count)
        ]
        return "".join(functions) + _MAIN.format(seed=self.seed, last=self.count - 1)

    @property
    def result(self):
        return 3 + sum(self.constant(n) + 2 - 2 * n for n in range(self.count))
