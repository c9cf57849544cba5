"""Programs for the editor's tests. `§` marks the cursor."""

from waxpad.workspace import Workspace

TOUR = """import "host" {
    fn print_i32(n: i32);
    #[import = "print_i64"] fn wide(n: i64);
}

type count = i32;
// A place on the plane.
type point = open { x: i32, y: mut i32 };
type pixel : point = { .., shade: i8 };
type bytes = [mut i8];
type step = fn(n: i32) -> i32;
type task = cont step;

tag stop(code: i32);
#[export] memory heap: i32 [1];
table steps: &?func [1];
elem first: &?func @ steps[0] = [twice];
data greeting = "hi";
const origin = {point| x: 0, y: 0};
#[export] let calls: count = 0;

// Doubles a number.
fn twice(n: i32) -> i32 { n * 2; }

fn make(x: i32, y: i32) -> &pixel {
    let shade = 7;
    {x, y: y + origin.x, shade};
}

fn measure(v: &eq) -> i32 {
    match v {
        p: &pixel => { return p.x + p.shade as i32_u; }
        b: &bytes => { return b.length(); }
        _ => { throw stop(1); }
    }
}

#[export]
fn main() -> i32 {
    let total = 0;
    let big = 5_000_000_000;
    'again: while total <s 10 : (calls += 1) {
        total += (steps[0] as &step)(total + 1);
        br_if 'again total == 2;
        heap.store8(total, 1);
    }
    heap.init(greeting, 0, 0, 2);
    wide(big);
    #[if(verbose)] { print_i32(total); } #[else] { total = twice(total); }
    try i32 { measure(make(total, heap.load8(1) as i32_u)); } catch { stop => { _; } }
}
"""


def compiled(text, language="wax", **defines):
    return Workspace().compile(text, language=language, defines=defines, default_defines=True)


def at_cursor(marked, language="wax"):
    return compiled(marked.replace("§", ""), language), marked.index("§")


def in_tour(marked):
    """The cursor in the one place where the tour has this text."""
    plain = marked.replace("§", "")
    assert TOUR.count(plain) == 1
    return at_cursor(TOUR.replace(plain, marked))


def after_tour(marked):
    return at_cursor(TOUR + marked)
