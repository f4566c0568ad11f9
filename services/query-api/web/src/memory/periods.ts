import type { MemoryFact } from "../api/types";
import { day, month } from "../text/format";

const HALF_A_DAY = 12 * 3600 * 1000;

/** A period starts at midnight in the speaker's zone. This is noon of that date in the reader's. */
function onSameDate(midnight: string): string {
  return `${new Date(Date.parse(midnight) + HALF_A_DAY).toISOString().slice(0, 10)}T12:00:00`;
}

/** When it begins and ends, on the reader's calendar. An end has no precision, and chat speaks in UTC. */
export function edgesOf({ valid_at, invalid_at, precision }: MemoryFact): [string | null, string | null] {
  return [
    valid_at && precision !== "instant" ? onSameDate(valid_at) : valid_at,
    invalid_at && Date.parse(invalid_at) % (2 * HALF_A_DAY) === 0 ? onSameDate(invalid_at) : invalid_at,
  ];
}

/** As precisely as its words gave it. */
function start(time: string, precision: MemoryFact["precision"]): string {
  if (precision === "instant" || precision === "day" || precision === "week") return day(time);
  return precision === "year" ? String(new Date(time).getFullYear()) : month(time);
}

export function periodOf(fact: MemoryFact): string {
  const [begins, ends] = edgesOf(fact);
  const from = begins && start(begins, fact.precision);
  if (ends) return from ? `${from} to ${day(ends)}` : `Until ${day(ends)}`;
  if (!from) return "";
  return Date.parse(fact.valid_at ?? "") > Date.now() ? `From ${from}` : `Since ${from}`;
}

export function holdsAt({ valid_at, invalid_at }: MemoryFact, time: number): boolean {
  return (!valid_at || Date.parse(valid_at) <= time) && (!invalid_at || Date.parse(invalid_at) > time);
}

/** For a date field: the day in the reader's zone. */
export function dateOf(time: string | number | null | undefined): string {
  if (time === null || time === undefined) return "";
  const local = new Date(time);
  return new Date(local.getTime() - local.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The instant at which a date field's day begins or ends, or nothing if it holds no date. */
export function instantOf(date: string | undefined, edge: "start" | "end"): string | undefined {
  const time = new Date(`${date}T${edge === "start" ? "00:00:00" : "23:59:59"}`);
  return /^[1-8]\d{3}-\d\d-\d\d$/.test(date ?? "") && !Number.isNaN(time.getTime()) ? time.toISOString() : undefined;
}
