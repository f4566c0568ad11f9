import { type CSSProperties, useState } from "react";
import { useAll } from "../api/hooks";
import type { MemoryFact } from "../api/types";
import { useAddress } from "../state/address";
import { count, day } from "../text/format";
import { Button, Field } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Loaded, useFirst } from "../ui/loading";
import { FactItem } from "./FactItem";
import { NoMemory } from "./FactList";
import { dateOf, holdsAt, instantOf, periodOf } from "./periods";

const DAY_MS = 24 * 3600 * 1000;
// Of the whole span, on each side.
const MARGIN = 0.04;
const SHORTEST_MARGIN_MS = 3 * DAY_MS;

export function Timeline({ user }: { user: string }) {
  const [address, setAddress] = useAddress();
  // The address follows too late for a slider, so the day is kept here as well.
  const [asOf, setAsOf] = useState(address.at ?? dateOf(Date.now()));
  const [known, setKnown] = useState(address.known ?? "");
  const facts = useAll("/facts", { query: { user_id: user, all_times: true, known_at: instantOf(known, "end") } });
  const own = facts.data?.filter((fact) => fact.origin !== "document");
  const remember = (at = asOf, knownOn = known) => setAddress({ at, known: knownOn }, true);

  function reset() {
    setAsOf(dateOf(Date.now()));
    setKnown("");
    remember("", "");
  }

  return (
    <>
      <div className="toolbar">
        <Field
          label="True as of"
          type="date"
          value={asOf}
          onChange={({ target }) => setAsOf(target.value)}
          onBlur={() => remember()}
        />
        <Field
          label="By what was known on"
          type="date"
          value={known}
          onChange={({ target }) => setKnown(target.value)}
          onBlur={() => remember()}
        />
        <Button onClick={reset}>Today</Button>
      </div>
      <Loaded query={{ ...facts, data: own }} empty={<NoMemory user={user} />}>
        {(all) => (
          <Spans
            facts={all}
            user={user}
            time={Date.parse(instantOf(asOf, "end") ?? "") || Date.now()}
            onMove={setAsOf}
            onRest={() => remember()}
          />
        )}
      </Loaded>
    </>
  );
}

interface SpansProps {
  facts: MemoryFact[];
  user: string;
  time: number;
  onMove(date: string): void;
  onRest(): void;
}

function Spans({ facts, user, time, onMove, onRest }: SpansProps) {
  const [chosenId, choose] = useState("");
  const chosen = facts.find((fact) => fact.id === chosenId);
  // Those that have ended come first, each beside whatever took its place.
  const changing = new Set(facts.filter((fact) => fact.invalid_at).map((fact) => fact.subject + fact.predicate));
  const slotOf = (fact: MemoryFact) =>
    changing.has(fact.subject + fact.predicate) ? `0${fact.subject}${fact.predicate}` : "1";
  const [shown, more] = useFirst(
    facts.toSorted((first, second) => slotOf(first).localeCompare(slotOf(second))),
    60,
  );
  const times = [
    Date.now(),
    ...facts.flatMap((fact) => [fact.valid_at, fact.invalid_at]).flatMap((each) => (each ? Date.parse(each) : [])),
  ].sort((a, b) => a - b);
  const [earliest = 0, latest = 0] = [times[0], times.at(-1)];
  const margin = Math.max(SHORTEST_MARGIN_MS, MARGIN * (latest - earliest));
  const [from, to] = [earliest - margin, latest + margin];
  const noonOf = (at: number) => new Date(at).setHours(12, 0, 0, 0);
  const daysTo = (at: number) => Math.round((noonOf(at) - noonOf(from)) / DAY_MS);
  const share = (at: number) => Math.max(0, Math.min(1, (at - from) / (to - from)));
  const place = (at: string | null, otherwise: number) => `${100 * (at ? share(Date.parse(at)) : otherwise)}%`;
  return (
    <>
      <div className="card timeline" style={{ "--now": share(time) } as CSSProperties}>
        <div className="timeline-row timeline-head">
          <strong role="status">
            {count(facts.filter((fact) => holdsAt(fact, time)).length, "fact")} true on {day(time)}
          </strong>
          <div>
            <input
              type="range"
              aria-label="Move through time"
              aria-valuetext={day(time)}
              max={daysTo(to)}
              value={daysTo(time)}
              onChange={({ target }) => onMove(dateOf(noonOf(from) + Number(target.value) * DAY_MS))}
              onPointerUp={onRest}
              onBlur={onRest}
            />
            <div className="row spread quiet small">
              <span>{day(from)}</span>
              <span>{day(to)}</span>
            </div>
          </div>
        </div>
        {shown.map((fact) => (
          <button
            key={fact.id}
            type="button"
            className="timeline-row"
            data-holds={holdsAt(fact, time)}
            onClick={() => choose(fact.id)}
          >
            <span>
              {fact.text}
              <span className="quiet small block">{periodOf(fact)}</span>
              <span className="unseen">{holdsAt(fact, time) ? "True then" : "Not true then"}</span>
            </span>
            <span className="timeline-track">
              <span style={{ left: place(fact.valid_at, 0), right: `calc(100% - ${place(fact.invalid_at, 1)})` }} />
            </span>
          </button>
        ))}
      </div>
      {more}
      {chosen && (
        <Dialog title="A fact" onClose={() => choose("")}>
          <ul>
            <FactItem fact={chosen} user={user} />
          </ul>
        </Dialog>
      )}
    </>
  );
}
