"""Programs for the tests of the Step view."""

FACTORIAL = """\
#[export]
fn factorial(n: i32) -> i32 {
    if n <=s 1 {
        return 1;
    }
    n * factorial(n - 1);
}
"""

REVERSAL = """\
import "host" fn print_i32(n: i32);
rec { type node = { value: i32, next: mut &?node }; }
fn reverse(list: &?node) -> &?node {
    let done: &?node = null;
    while !!list {
        let rest = list.next;
        list.next = done;
        done = list;
        list = rest;
    }
    done;
}
#[export]
fn main() {
    let list = reverse({value: 10, next: {value: 20, next: {value: 30, next: null}}});
    while !!list : (list = list.next) {
        print_i32(list.value);
    }
}
"""

GENERATOR = """\
import "host" fn print_i32(n: i32);
type task = fn();
type k = cont task;
tag yield(i32);

fn squares() {
    let n = 1;
    while n <=s 3 : (n += 1) {
        suspend yield(n * n);
    }
}

#[export]
fn main() -> i32 {
    let sum = 0;
    let next = k::new(squares);
    'again: loop {
        let (value, rest) = 'yielded: do () -> (i32, &k) {
            next.resume() on [yield -> 'yielded];
            return sum;
        };
        print_i32(value);
        sum += value;
        next = rest;
        br 'again;
    }
    unreachable;
}
"""

ENDLESS = """\
#[export]
fn main() {
    let n: i64 = 0;
    while 1 {
        n += 1;
    }
}
"""

STORES = """\
memory bytes: i32 [1];
#[export]
fn main(address: i32) {
    bytes.store16(address, 0x4142);
    bytes.store8(address + 3, 7);
}
"""
