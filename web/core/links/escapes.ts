/** Escapes a value, with the full stop or bracket that could be taken for the text around a link. */
export function escapeValue(value: string): string {
  const escaped = encodeURIComponent(value.replace(/\p{Surrogate}/gu, "\ufffd"));
  return escaped.replace(/[()!']|\.$/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}

export function unescapeValue(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}

/** Splits "name=value" at its first "=". */
export function splitPair(pair: string): [string, string] {
  const at = pair.indexOf("=");
  return at < 0 ? [pair, ""] : [pair.slice(0, at), pair.slice(at + 1)];
}

/** Values between commas. */
export const listIn = (value = "") => (value ? value.split(",").map(unescapeValue) : []);

/** The value of `args`. */
export function argumentsIn(value = ""): string[] {
  // URLSearchParams escapes the commas between values too, and so leaves no plain one. It also
  // writes a space as "+", which is a sign only at the start of a number or of its exponent.
  const spaced = value.replace(/(?<!^|,|\d[ep])\+/gi, " ");
  return listIn(spaced.includes(",") ? spaced : spaced.replace(/%2C/gi, ","));
}

/** Names and values: `a=1,b=2`. URLSearchParams escapes the signs between them too. */
export function pairsIn(value = ""): string[][] {
  const plain = value.includes("=") ? value : value.replace(/%2C|%3D/gi, unescapeValue);
  return plain ? plain.split(",").map((pair) => splitPair(pair).map(unescapeValue)) : [];
}
