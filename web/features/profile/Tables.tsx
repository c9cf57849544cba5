import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { counted as inWords } from "../../ui/format";
import type { Profile } from "../../workers/protocols/requests.generated";
import { compact, exact } from "./figures";
import { codeOn, type Listing } from "./listings";
import { fileOf, keysOf, labelOf, type Part, PartName, type PlacedPart } from "./Part";

const FIRST_ROWS = 8;
const MORE_ROWS = 100;
const LONGEST_LINE = 120;
const MOST_UNRUN_NAMED = 20;
const LONG_COUNT = 10_000_000;

interface Row {
  /** The same for a part in the pinned profile. */
  key: string;
  part: Part;
  remark?: string;
  counts: number[];
  /** Of the whole, for the bar under its name. */
  share: number;
}

interface Props {
  profile: Profile;
  pinned?: Profile;
}

/** The bar under a name is its share of the column `barred`. */
function rowsFor<P extends PlacedPart>(
  profile: Profile,
  parts: P[],
  countsOf: (part: P) => number[],
  barred: number,
): Row[] {
  const [keys, counts] = [keysOf(profile, parts), parts.map(countsOf)];
  const whole = counts.reduce((sum, row) => sum + row[barred], 0);
  return parts.map((part, at) => ({
    key: keys[at],
    part,
    remark: fileOf(profile.files, part),
    counts: counts[at],
    share: counts[at][barred] / whole,
  }));
}

export function Functions({ profile, pinned }: Props) {
  const rowsOf = (of: Profile) =>
    rowsFor(of, of.functions, ({ calls, own, total }) => [calls, own, total], 1);
  return (
    <Table
      name="Functions"
      columns={[
        ["Function"],
        ["Calls"],
        ["Own", "The instructions of the function itself"],
        ["Total", "With those of the functions that it calls"],
      ]}
      rows={rowsOf(profile)}
      pinned={pinned && rowsOf(pinned)}
    >
      {profile.uncalled > 0 && (
        <span>
          {inWords(profile.uncalled, "function")} {profile.uncalled === 1 ? "was" : "were"} not
          called.
        </span>
      )}
    </Table>
  );
}

export function Allocations({ profile, pinned }: Props) {
  const rowsOf = (of: Profile) => rowsFor(of, of.allocations, ({ count }) => [count], 0);
  return (
    <Table
      name="Allocations"
      columns={[["Type"], ["Made", "How many structs or arrays of this type were made"]]}
      rows={rowsOf(profile)}
      pinned={pinned && rowsOf(pinned)}
    />
  );
}

/** What the margin shows, for the keyboard and a screen reader, with the busiest first. */
export function Lines({ listings, total }: { listings: Listing[]; total: number }) {
  const rows = listings.flatMap(({ document, name: file, lines, text }) =>
    lines.flatMap(([number, count]): Row | [] => {
      if (count === 0) return [];
      const span = codeOn(text, number);
      const code = text.sliceString(span.from, span.to);
      const part = { document, name: code.slice(0, LONGEST_LINE), span };
      const remark = `${listings.length > 1 ? `${file}, ` : ""}line ${number}`;
      return { key: remark, part, remark, counts: [count], share: count / total };
    }),
  );
  rows.sort((a, b) => b.counts[0] - a.counts[0]);
  return (
    <Table name="Lines" columns={[["Code"], ["Instructions"]]} rows={rows}>
      {listings.map(({ name, lines }) => {
        const unrun = lines.flatMap(([number, count]) => (count === 0 ? number : []));
        const more = unrun.length - MOST_UNRUN_NAMED;
        return (
          unrun.length > 0 && (
            <span key={name}>
              Never ran{listings.length > 1 && ` in ${name}`}: line{unrun.length > 1 && "s"}{" "}
              {unrun.slice(0, MOST_UNRUN_NAMED).join(", ")}
              {more > 0 && ` and ${exact(more)} more`}.
            </span>
          )
        );
      })}
    </Table>
  );
}

interface TableProps {
  name: string;
  columns: [label: string, meaning?: string][];
  rows: Row[];
  pinned?: Row[];
  children?: ComponentChildren;
}

function Table({ name, columns, rows, pinned, children }: TableProps) {
  const [most, setMost] = useState(FIRST_ROWS);
  const before = new Map(pinned?.map(({ key, counts }) => [key, counts]));
  const present = new Set(rows.map(({ key }) => key));
  const gone = pinned?.filter(({ key }) => !present.has(key)) ?? [];
  const all = [...rows, ...gone];
  return (
    <>
      <table class="profile-table" aria-label={name}>
        <thead>
          <tr>
            {columns.map(([label, meaning]) => (
              <th key={label} scope="col" title={meaning}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {all.slice(0, most).map(({ key, part, remark, counts, share }, at) => {
            const isGone = at >= rows.length;
            const words = [remark, pinned && !before.has(key) && "new"].filter(Boolean);
            const where = words.length > 0 && <small> {words.join(", ")}</small>;
            return (
              <tr key={at} data-is-gone={isGone}>
                <th scope="row" style={{ "--share": isGone ? 0 : share || 0 }}>
                  {isGone ? (
                    <span class="profile-part" title={part.name}>
                      <code>{labelOf(part)}</code>
                      {where}
                    </span>
                  ) : (
                    <PartName part={part}>{where}</PartName>
                  )}
                </th>
                {counts.map((count, column) => (
                  <Cell key={column} count={isGone ? 0 : count} was={before.get(key)?.[column]} />
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      <p class="row remark profile-under">
        {all.length > most && (
          <Button class="small" onClick={() => setMost(most + MORE_ROWS)}>
            Show {Math.min(all.length - most, MORE_ROWS)} more
          </Button>
        )}
        {children}
      </p>
    </>
  );
}

function Cell({ count, was }: { count: number; was?: number }) {
  return (
    <td>
      {count < LONG_COUNT ? (
        exact(count)
      ) : (
        <span data-rounded={compact(count)} title={exact(count)}>
          {exact(count)}
        </span>
      )}
      {was !== undefined && was !== count && (
        <small class="profile-was" title={`${exact(was)} in the pinned profile`}>
          {" "}
          was {compact(was)}
        </small>
      )}
    </td>
  );
}
