/** Long names from C++ and Rust begin alike, and so cannot be told apart once they are cut off. */

const LONG_NAME = 28;
const ABI_TAG = /\[abi:\w+\]/g;
const OPERATOR = /::operator(\(\)|<=>|<<=?|<=?|[^\w\s(<]+)/;
/** The standard libraries of C++ have such a namespace inside `std`. */
const VERSION = /^__(\d|cxx11)$/;

/** The end of a long name's path, without types: `<a::Chars<T> as b::Iterator>::next` is `Chars::next`. */
export function shortName(name: string): string {
  if (name.length <= LONG_NAME) return name;
  const untagged = name.replace(ABI_TAG, "");
  // An operator's own brackets open and close nothing.
  const operator = OPERATOR.exec(untagged);
  const words = outsideBrackets(untagged.slice(0, operator?.index)).replace(/( as [\w:]+)?>/, "");
  const path = (words + (operator?.[0] ?? "")).split(" ").findLast((word) => word.includes("::"));
  const parts = path?.split("::").filter((part) => part && !VERSION.test(part));
  return parts?.slice(-2).join("::") || name;
}

/** A bracket at the very start holds the type that a Rust method belongs to, and so that is kept. */
function outsideBrackets(name: string): string {
  let [depth, kept] = [0, ""];
  for (const [token] of name.replace(/^</, "").matchAll(/->|./g)) {
    if (token === "<" || token === "(") depth++;
    else if (depth > 0 && (token === ">" || token === ")")) depth--;
    else if (depth === 0) kept += token;
  }
  return kept;
}
