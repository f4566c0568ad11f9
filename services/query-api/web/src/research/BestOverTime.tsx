import { CartesianGrid, ComposedChart, Line, ResponsiveContainer, Scatter, XAxis, YAxis } from "recharts";
import type { Schemas } from "../api/types";
import { spotValues } from "../evidence/links";
import { usePapers } from "../paper/links";
import { useAddress } from "../state/address";
import { month, number, shortened } from "../text/format";
import { spotOf } from "./Ranking";

interface Point {
  /** In years. */
  time: number;
  value: number;
  row: Schemas["LeaderboardRow"];
  isRecord: boolean;
  isLabelled: boolean;
}

const MOST_YEAR_TICKS = 8;
// Of the chart's width. A record that is overtaken sooner has no label, since the two would overlap.
const ROOM_FOR_A_LABEL = 0.09;
const LABEL_LENGTH = 18;

/** A paper with only a year is put in the middle of it. */
function timeOf({ date, year }: { date?: string | null; year?: number | null }): number | null {
  const [first, second] = (date ?? String(year ?? "")).split("-").map(Number);
  return first ? first + (second ? (second - 0.5) / 12 : 0.5) : null;
}

function usePoints({ rows, higher_is_better }: Schemas["Leaderboard"]): Point[] {
  const paperOf = usePapers();
  const sign = higher_is_better ? 1 : -1;
  const points = rows.flatMap((row) => {
    const time = timeOf(paperOf((row.corrected ?? row).paper_id));
    return time === null ? [] : [{ time, value: row.value, row, isRecord: false, isLabelled: false }];
  });
  points.sort((first, second) => first.time - second.time || sign * (second.value - first.value));
  let best = Number.NEGATIVE_INFINITY;
  for (const point of points) {
    point.isRecord = sign * point.value > best;
    best = Math.max(best, sign * point.value);
  }
  const room = ROOM_FOR_A_LABEL * ((points.at(-1)?.time ?? 0) - (points[0]?.time ?? 0));
  let next = Number.POSITIVE_INFINITY;
  for (const point of points.filter((each) => each.isRecord).toReversed()) {
    point.isLabelled = next - point.time > room;
    if (point.isLabelled) next = point.time;
  }
  return points;
}

export default function BestOverTime({ board }: { board: Schemas["Leaderboard"] }) {
  const [, setAddress] = useAddress();
  const points = usePoints(board);
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first.time === last.time) return null;
  const [from, to] = [Math.floor(first.time), Math.ceil(last.time)];
  const step = Math.ceil((to - from) / MOST_YEAR_TICKS);
  const ticks = Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, index) => from + index * step);
  const records = points.filter((point) => point.isRecord);
  const best = records.at(-1) ?? first;

  function dot({ cx = 0, cy = 0, payload }: { cx?: number; cy?: number; payload?: Point }) {
    if (!payload) return <g />;
    const { row, time, value, isRecord, isLabelled } = payload;
    const when = month(Date.UTC(Math.floor(time), Math.floor((time % 1) * 12), 15));
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions: the table below has the same links.
      <g
        className={isRecord ? "point record" : "point"}
        onClick={() => setAddress(spotValues(spotOf(row.corrected ?? row)))}
      >
        <title>{`${row.method.name}: ${number(value)}, ${when}`}</title>
        <circle cx={cx} cy={cy} r={isRecord ? 5 : 4} />
        {isLabelled && (
          <text x={cx} y={cy - 10} textAnchor="middle">
            {shortened(row.method.name, LABEL_LENGTH)}
          </text>
        )}
      </g>
    );
  }

  return (
    <figure className="card chart">
      <figcaption className="quiet small">
        The best over time, by the date of the paper that gives each number
      </figcaption>
      <div
        role="img"
        aria-label={`The best went from ${number(first.value)} in ${from} to ${number(best.value)} in ${Math.floor(best.time)}`}
      >
        <ResponsiveContainer>
          <ComposedChart margin={{ top: 22, right: 24, bottom: 0, left: 0 }} accessibilityLayer={false}>
            <CartesianGrid vertical={false} />
            <XAxis dataKey="time" type="number" domain={[from, to]} ticks={ticks} tickLine={false} />
            <YAxis
              dataKey="value"
              type="number"
              domain={["auto", "auto"]}
              reversed={!board.higher_is_better}
              axisLine={false}
              tickLine={false}
              width={48}
            />
            <Line
              data={[...records, { ...best, time: to }]}
              dataKey="value"
              type="stepAfter"
              dot={false}
              activeDot={false}
              isAnimationActive={false}
            />
            <Scatter data={points} dataKey="value" shape={dot} isAnimationActive={false} />
          </ComposedChart>
        </ResponsiveContainer>
      </div>
    </figure>
  );
}
