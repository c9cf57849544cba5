import { useState } from "preact/hooks";
import { linearAxis, logAxis } from "./axes";
import type { Curve } from "./curves";
import { compact, exact } from "./figures";

interface Props {
  curves: Curve[];
  /** Of the argument. */
  name: string;
  isLog: boolean;
}

const percent = (share: number) => `${100 * share}%`;
const labelOf = ({ name, isPinned }: Curve) => (isPinned ? `${name}, pinned` : name);
const countAt = ({ points }: Curve, value: number) => points.find(([at]) => at === value)?.[1];

/** All is placed in percentages, so that the plot fits any pane and its text keeps its size. */
export function Plot({ curves, name, isLog }: Props) {
  const [pointed, setPointed] = useState<number | null>(null);
  const points = curves.flatMap((one) => one.points);
  const values = [...new Set(points.map(([value]) => value))].sort((a, b) => a - b);
  const most = Math.max(1, ...points.map(([, count]) => count));
  const across = linearAxis(Math.min(0, ...values), Math.max(1, ...values), false);
  const up = isLog ? logAxis(most) : linearAxis(0, most, true);
  const x = (value: number) => percent(across.share(value));
  const y = (count: number) => percent(1 - up.share(count));
  const read = pointed !== null && values.includes(pointed) ? pointed : values.at(-1);

  const point = ({ currentTarget, clientX }: PointerEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const distance = (value: number) => Math.abs(across.share(value) - (clientX - left) / width);
    setPointed(values.toSorted((a, b) => distance(a) - distance(b))[0]);
  };
  if (read === undefined) {
    const word = curves.length === 0 ? "Counting…" : "No call has returned.";
    return <div class="profile-plot remark">{word}</div>;
  }
  return (
    <>
      <div
        class="profile-plot"
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointed(null)}
      >
        <svg aria-hidden="true">
          {up.marks.map((mark) => (
            <g key={mark} class="profile-count-mark">
              <line x2="100%" y1={y(mark)} y2={y(mark)} />
              <text x="-8" y={y(mark)}>
                {compact(mark)}
              </text>
            </g>
          ))}
          {across.marks.map((mark) => (
            <text key={mark} class="profile-argument-mark" x={x(mark)} y="100%" dy="1.5em">
              {compact(mark)}
            </text>
          ))}
          {read === pointed && <line class="profile-rule" x1={x(read)} x2={x(read)} y2="100%" />}
          {curves.map(({ points, isPinned }, at) => (
            <g key={at} class="profile-curve" data-is-pinned={isPinned}>
              <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
                <polyline
                  points={points.map(([a, n]) => `${across.share(a)},${1 - up.share(n)}`).join(" ")}
                />
              </svg>
              {points.map(([value, count]) => (
                <circle key={value} cx={x(value)} cy={y(count)} r={value === read ? 4 : 2.25} />
              ))}
            </g>
          ))}
        </svg>
      </div>
      <ul class="profile-legend" aria-hidden="true">
        <li class="remark">
          At <code>{name}</code> = {exact(read)}
        </li>
        {curves.map((one, at) => (
          <li key={at} class="profile-curve" data-is-pinned={one.isPinned}>
            <span>
              <code>{one.name}</code>
              {one.isPinned && <span class="remark"> pinned</span>}
            </span>
            <b>{countAt(one, read)?.toLocaleString("en") ?? "–"}</b>
          </li>
        ))}
      </ul>
      <div class="visually-hidden">
        <table aria-label={`Instructions by ${name}`}>
          <thead>
            <tr>
              {[name, ...curves.map(labelOf)].map((label, at) => (
                <th key={at} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {values.map((value) => (
              <tr key={value}>
                <th scope="row">{exact(value)}</th>
                {curves.map((one, at) => (
                  <td key={at}>{countAt(one, value)?.toLocaleString("en")}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
