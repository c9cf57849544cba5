/** Reads one line of an `expect` block. docs/writing-lessons.md lists the forms. */

import { MAIN_SCRIPT } from "../../workers/protocols/script";
import type { Expectation, Step } from "./expectations";
import { meansPrivate } from "./fences";
import { bytesOf, CELL_TYPES, type CellType } from "./memory-cells";

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const QUOTED = `(${STRING}|[“”„][^“”]*[“”]|['‘][^'’]*['’])`;
const ARROW = String.raw`(?:--?>|[–—]>|=>|→|==?|returns?\s|gives\s)`;
/** What may hold a separator as plain text, then a comment, then a separator. */
const PIECE = new RegExp(
  String.raw`\((?:${STRING}|[^()"])*\)|\([^()]*\)|${QUOTED}|(?<comment>(?://|(?<=^|\s)(?:#\s|;;)|(?<=\s)#).*)|(?<separator>;(?=\s|$)|(?<=[)\d"]);|\sthen\s)`,
  "gi",
);
const CALL = /^([^\s()]+)\s*\(([^()]*)\)\s*(.*)$/;
const SCRIPT = /^main\.js\s+(?=prints?\s)/i;
const PRINTS = new RegExp(String.raw`(?:^|,?\s(?:and\s+)?)prints?\s+${QUOTED}$`, "i");
const ENDING = new RegExp(
  String.raw`^(?:(?:${ARROW}\s*)?(?:(traps?)|throws?\s+(\S+))|${ARROW}\s*([^\s>=].*))?$`,
  "i",
);
const WITHIN = /(?:\swithin\s|±|\+\/?-)\s*([^"]*)$/i;
const BUDGET =
  /(?:^|,?\s)(?:(?:in|within|using)\s+(?:at\s+most\s+)?|at\s+most\s+)(\d+|\d{1,3}(?:[,_]\d{3})+)\s+(?:instruction|step)s?$/i;
/** Words that only a budget has, where they stand beside a number. */
const BUDGET_WORDS =
  /(?:^|\s)(?:(?:in|under|most|than|max|budget|costs?|takes)(?:\s+|\s*[:=]\s*)[-<≤=\s]*\d|[<≤]=?\s*\d|\S*\d[a-z]?\s*(?:in[st]|step)|in\s+at\b)/i;
/** Arguments, fields and strings may hold any words. */
const ENCLOSED = new RegExp(String.raw`${QUOTED}|\([^()]*\)|\{.*\}`, "g");
const MEMORY = new RegExp(String.raw`^mem(?:ory)?\s*\[\s*(\w+)\s*\]\s*(${ARROW})\s*(\S.*)$`, "i");
const INPUT = new RegExp(String.raw`^(?:input|stdin)\s*[:=]?\s*${QUOTED}$`, "i");
const USES = /^(?:(uses?|requires?)|avoids?|forbids?):?\s+([^()]+)$/i;
const PLAIN = new RegExp(
  String.raw`^([^\s()]+)\(([^()]*)\)\s*(?=\S)(?:->\s*(\S.*?)|(traps)|throws\s+(\S+))?(?:\s*(?<=[\s)])prints\s+(${STRING}))?$`,
);
export const PRIVATE_LINE =
  "one line cannot be private. Move it to a block that begins with “expect private”.";
const CALL_FORMS = `“f(1, 2) -> 3”, “f() prints "text"”, “f(0) traps” or “f(0) throws tag”`;
const BUDGET_FORM = "“f(30) -> 5 in at most 1000 instructions”, with the budget last";

class Unreadable extends Error {
  constructor(text: string, forms: string) {
    super(`“${text.slice(0, 80)}” should read like ${forms}.`);
  }
}

/** No steps for a blank line or a comment, and a sentence for a line that cannot be read. */
export function parseSteps(line: string): Step[] | string {
  const { parts, comment } = cut(line.trim().replace(/^then\s+/i, ""));
  const marks = [comment.replace(/^\W+/, "").trim(), parts.at(-1)?.split(/\s/).at(-1) ?? ""];
  if (
    marks.some((mark) => /^\(?\w+\)?$/.test(mark) && /^\(?priv/i.test(mark) && meansPrivate(mark))
  ) {
    if (parts.length > 0 && !/throws\s+\S+$/.test(parts.at(-1) ?? "")) {
      return PRIVATE_LINE;
    }
  }
  try {
    return parts.map(readStep);
  } catch (error) {
    if (error instanceof Unreadable) return error.message;
    throw error;
  }
}

/** The line as one call, whose results are all that follows “->”, however odd. */
export function parsePlainCall(line: string): Expectation | undefined {
  const [, call, args, results, traps, throws, printed] = PLAIN.exec(line.trim()) ?? [];
  const output = unquoted(printed);
  if (!call || (printed && output === undefined) || /^[^"]*\sprints\b/.test(results ?? "")) return;
  const list = args.trim() ? args.split(",").map((arg) => arg.trim()) : [];
  return { call, args: list, results, traps: traps ? true : undefined, throws, output };
}

function cut(line: string): { parts: string[]; comment: string } {
  const parts: string[] = [];
  let [next, end, comment] = [0, line.length, ""];
  for (const { 0: piece, index, groups } of line.matchAll(PIECE)) {
    if (groups?.comment) [end, comment] = [index, piece];
    if (!groups?.separator) continue;
    parts.push(line.slice(next, index));
    next = index + piece.length;
  }
  parts.push(line.slice(next, end));
  const trimmed = parts.map((part) => part.trim().replace(/[,;]$/, "").trimEnd());
  return { parts: trimmed.filter(Boolean), comment };
}

function readStep(text: string): Step {
  const found = BUDGET.exec(text);
  const rest = text.slice(0, found?.index);
  const budget = found ? Number(found[1].replace(/[,_]/g, "")) : undefined;
  if (BUDGET_WORDS.test(rest.replace(ENCLOSED, "()"))) {
    throw new Unreadable(text, BUDGET_FORM);
  }
  if (budget === undefined) return readUnbudgeted(text);
  const step = rest && readUnbudgeted(rest);
  if (!step || !("call" in step) || !Number.isSafeInteger(budget) || budget === 0) {
    throw new Unreadable(text, BUDGET_FORM);
  }
  return { ...step, budget };
}

function readUnbudgeted(text: string): Step {
  if (/^mem(?:ory)?\s*\[/i.test(text)) return readMemory(text);
  if (/^(?:input|stdin)\b(?!\S*\s*\()/i.test(text) || INPUT.test(text)) {
    const input = unquoted(INPUT.exec(text)?.[1]);
    if (input === undefined) throw new Unreadable(text, '“input "3 4\\n"; main() prints "7"”');
    return { input };
  }
  const [, requires, names] = USES.exec(text) ?? [];
  if (!names) return readCall(text);
  const instructions = names.replaceAll("`", "").split(/\s*(?:,|\sor\s)\s*(?:or\s+)?/i);
  const isUnclear = requires && names.includes(",") && !/\sor\s/i.test(names);
  if (isUnclear || !instructions.every((name) => /^[\w.*]+$/.test(name))) {
    throw new Unreadable(text, "“uses loop”, “uses loop or call” or “avoids i32.mul, i64.mul”");
  }
  return { instructions, isRequired: Boolean(requires) };
}

function readCall(text: string): Expectation {
  const isScript = SCRIPT.test(text);
  const [, call, args, said = ""] = CALL.exec(text.replace(SCRIPT, `${MAIN_SCRIPT}() `)) ?? [];
  const prints = PRINTS.exec(said);
  const ending = ENDING.exec(said.slice(0, prints?.index).trim());
  const output = unquoted(prints?.[1]);
  const [, traps, throws, returned] = ending ?? [];
  const isUnread = /^[^"]*\sprints?\b/.test(returned ?? "") || (prints && output === undefined);
  if (!call || !ending || isUnread) {
    const forms = text.startsWith(MAIN_SCRIPT) ? `“${MAIN_SCRIPT} prints "text"”` : CALL_FORMS;
    throw new Unreadable(text, forms);
  }
  const { values, within } = readValues(returned, text);
  return {
    call,
    isScript: isScript || undefined,
    args: args.trim() ? args.split(",").map((arg) => withMinus(arg.trim())) : [],
    results: values?.replace(/^\(([^()]+)\)$/, "$1"),
    within,
    traps: traps ? true : undefined,
    throws,
    output,
  };
}

const withMinus = (text: string) => text.replace(/(?<=^|, ?)[−–](?=\d)/g, "-");

function readValues(said: string | undefined, text: string): { values?: string; within?: number } {
  const tolerance = WITHIN.exec(said ?? "");
  const values = said && withMinus(said.slice(0, tolerance?.index).trimEnd());
  if (!tolerance) return { values };
  const within = Number(tolerance[1] || Number.NaN);
  if (!values || !(within >= 0)) throw new Unreadable(text, "“f(2) -> 1.414 within 0.001”");
  return { values, within };
}

function readMemory(text: string): Step {
  const [, at, arrow, said] = MEMORY.exec(text) ?? [];
  const address = Number(at?.replaceAll("_", ""));
  const { values = "", within } = readValues(said, text);
  const [, named, list] = /^(?:([iuf]\d+):?\s+)?\[?(.*?)\]?$/.exec(values) as RegExpExecArray;
  const characters = unquoted(new RegExp(`^${QUOTED}$`).exec(values)?.[1]);
  const type = (characters === undefined ? (named ?? "u8") : "text") as CellType;
  const bytes =
    CELL_TYPES.includes(type) && bytesOf(type, characters ?? list.trim().split(/[\s,]+/));
  if (!Number.isSafeInteger(address) || !bytes || bytes.length === 0) {
    const forms =
      '“memory[0] = 1, 255” for bytes, “memory[8] = "text"” or “memory[0] -> i32 1, 300”';
    throw new Unreadable(text, forms);
  }
  return { address, type, bytes, values, within, isWrite: arrow === "=" };
}

/** Undefined if there is no text, or it has an unknown escape. */
function unquoted(quoted: string | undefined): string | undefined {
  if (quoted === undefined) return undefined;
  const inside = quoted.slice(1, -1);
  try {
    return JSON.parse(quoted.startsWith('"') ? quoted : `"${inside.replaceAll('"', '\\"')}"`);
  } catch {
    return undefined;
  }
}
