import collatz from "../../static/examples/collatz.wax";
import conditional from "../../static/examples/conditional.wax";
import exceptions from "../../static/examples/exceptions.wax";
import factorial from "../../static/examples/factorial.wax";
import fibonacci from "../../static/examples/fibonacci.wax";
import functions from "../../static/examples/functions.wax";
import hello from "../../static/examples/hello.wax";
import list from "../../static/examples/list.wax";
import mandelbrot from "../../static/examples/mandelbrot.wax";
import shapes from "../../static/examples/shapes.wax";
import sieve from "../../static/examples/sieve.wax";
import stack from "../../static/examples/stack.wax";
import sum from "../../static/examples/sum.wat";
import trap from "../../static/examples/trap.wax";
import type { Program } from "../links/program";

export interface Example extends Program {
  title: string;
}

/** Each has its known result in tests/browser/test_examples.py. */
export const exampleGroups: Record<string, Example[]> = {
  "First steps": [
    { title: "Fibonacci", text: fibonacci, settings: { args: "20" } },
    { title: "Hello, world", text: hello },
    { title: "The operand stack", text: stack },
    { title: "Loops: Collatz", text: collatz, settings: { args: "27" } },
    { title: "Tail calls: factorial", text: factorial, settings: { args: "20" } },
    { title: "A trap", text: trap, settings: { args: "0" } },
  ],
  Memory: [
    { title: "Sieve of primes", text: sieve, settings: { args: "1000000" } },
    { title: "Mandelbrot", text: mandelbrot },
  ],
  References: [
    { title: "Structs: a linked list", text: list },
    { title: "Subtypes and match", text: shapes },
    { title: "Function references", text: functions },
  ],
  Further: [
    { title: "Exceptions", text: exceptions, settings: { args: "130" } },
    { title: "Conditional compilation", text: conditional, settings: { args: "1071,462" } },
    { title: "WAT: a sum", text: sum, settings: { dir: "wat", args: "100" } },
  ],
};

export const examples = Object.values(exampleGroups).flat();
export const firstExample = examples[0];
