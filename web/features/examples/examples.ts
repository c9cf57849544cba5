import fibonacci from "../../../static/examples/fibonacci.wax";
import type { Settings } from "../../core/project/project";

export interface ExampleFile {
  name?: string;
  text: string;
}

export interface Example {
  title: string;
  /** Each text is a download of its own. */
  load(): Promise<{ default: string | ExampleFile[] }>;
  settings?: Settings;
}

export const firstExample = { title: "Fibonacci", text: fibonacci, settings: { args: "20" } };

const example = (title: string, load: Example["load"], args?: string, dir?: string): Example => ({
  title,
  load,
  settings: { args, dir },
});

const project = (title: string, folder: keyof typeof import("./projects")): Example => ({
  title,
  load: async () => ({ default: (await import("./projects"))[folder] }),
});

const dump = (title: string, load: Example["load"]) => example(title, load, undefined, "lambda");

/** Each has its known result in tests/lessons/examples.py. */
export const exampleGroups: Record<string, Example[]> = {
  "First steps": [
    { ...firstExample, load: async () => ({ default: fibonacci }) },
    example("Hello, world", () => import("../../../static/examples/hello.wax")),
    example("The operand stack", () => import("../../../static/examples/stack.wax")),
    example("Loops: Collatz", () => import("../../../static/examples/collatz.wax"), "27"),
    example("Tail calls: factorial", () => import("../../../static/examples/factorial.wax"), "20"),
    example("A trap", () => import("../../../static/examples/trap.wax"), "0"),
  ],
  Numbers: [
    example("Floats: square roots", () => import("../../../static/examples/floats.wax"), "2"),
    example("Counting bits", () => import("../../../static/examples/bits.wax"), "1000"),
    example("Eight queens", () => import("../../../static/examples/queens.wax"), "8"),
    example("Random numbers: π", () => import("../../../static/examples/darts.wax"), "10000"),
  ],
  "Linear memory": [
    example("Sieve of primes", () => import("../../../static/examples/sieve.wax"), "1000000"),
    example("Hashing bytes", () => import("../../../static/examples/hash.wax"), "11"),
    example("An allocator", () => import("../../../static/examples/allocator.wax"), "50001"),
    example("A bytecode machine", () => import("../../../static/examples/machine.wax"), "4"),
    example("SIMD: counting letters", () => import("../../../static/examples/simd.wax")),
  ],
  "The heap": [
    example("Reversing a linked list", () => import("../../../static/examples/list.wax")),
    example("Strings", () => import("../../../static/examples/strings.wax")),
    example("Arrays: quicksort", () => import("../../../static/examples/sort.wax")),
    example("A search tree", () => import("../../../static/examples/tree.wax")),
    example("Subtypes and match", () => import("../../../static/examples/shapes.wax")),
    example("Function references", () => import("../../../static/examples/functions.wax")),
    example("Objects and methods", () => import("../../../static/examples/objects.wax")),
  ],
  Pictures: [
    example("Mandelbrot", () => import("../../../static/examples/mandelbrot.wax"), "1"),
    example("Game of Life", () => import("../../../static/examples/life.wax")),
    example("Paint", () => import("../../../static/examples/paint.wax")),
    example("Mandelbrot in characters", () => import("../../../static/examples/text-art.wax")),
  ],
  "Beyond one module": [
    project("Calling from JavaScript", "primes"),
    project("Strings through memory", "cipher"),
    project("Callbacks and errors", "sorting"),
    project("Two modules, one table", "plugin"),
    {
      title: "WASI: input and a file",
      load: () => import("../../../static/examples/shout.wax"),
      settings: { stdin: "Quiet%2C%20please%0A" },
    },
  ],
  Further: [
    example("Exceptions", () => import("../../../static/examples/exceptions.wax"), "130"),
    example(
      "A generator with suspend",
      () => import("../../../static/examples/generator.wax"),
      "4",
    ),
    example(
      "Conditional compilation",
      () => import("../../../static/examples/conditional.wax"),
      "1071,462",
    ),
    example("WAT: a sum", () => import("../../../static/examples/sum.wat"), "100", "wat"),
    example(
      "A test script",
      () => import("../../../static/examples/counter.wast"),
      undefined,
      "wast",
    ),
  ],
  "OCaml's Lambda": [
    dump("Lambda: closures", () => import("../../../static/examples/closures.lambda")),
    dump("Lambda: variants", () => import("../../../static/examples/variants.lambda")),
    dump("Lambda: exceptions", () => import("../../../static/examples/search.lambda")),
    dump("Lambda: a scheduler", () => import("../../../static/examples/scheduler.lambda")),
  ],
};

export const examples = Object.values(exampleGroups).flat();
