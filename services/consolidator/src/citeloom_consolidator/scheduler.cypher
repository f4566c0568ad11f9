// name: claim
// Leases one owner that is due. Its schedule is stored under the label Agenda.
// A change waits until its workspace is quiet, but no longer than $longest_wait.
WITH datetime.realtime() AS real
CALL (real) {
    MATCH (a:Agenda) WHERE a.changed_at <= real
    WITH a WHERE a.first_changed_at <= real - duration({seconds: $longest_wait}) OR (
        a.changed_at <= real - duration({seconds: $delay})
        AND NOT EXISTS { MATCH (job:Job {workspace: a.workspace}) WHERE job.status IN ['queued', 'processing'] }
    )
    RETURN a
    UNION
    MATCH (a:Agenda) WHERE a.next_at <= $now RETURN a
}
WITH real, a WHERE coalesce(a.leased_until < real, true) AND coalesce(a.retry_at < real, true)
               AND NOT coalesce(a.erasing, false)
WITH real, a ORDER BY coalesce(a.visited_at, datetime('2000-01-01T00:00Z')) LIMIT 1
SET a.id = a.id
WITH real, a WHERE coalesce(a.leased_until < real, true)
SET a.lease = $lease, a.leased_until = real + duration({seconds: $seconds}), a.visited_at = real
RETURN a {.workspace, .id, .daily_done, .weekly_done, .failures, changed_at: toString(a.changed_at)} AS schedule;

// name: release
// A change that came during the pass leaves the owner due. So does a pass that has not finished.
// The time travels as text: the driver would send the offset Z back as the zone UTC, which is not equal to it.
MATCH (a:Item {workspace: $workspace, id: $owner_id})
SET a.id = a.id
WITH a, $is_done AND toString(a.changed_at) = $changed_at AS is_current WHERE a.lease = $lease
SET a += $properties, a.lease = null, a.leased_until = null,
    a.retry_at = datetime.realtime() + duration({seconds: $retry_in}),
    a.changed_at = CASE WHEN is_current THEN null ELSE a.changed_at END,
    a.first_changed_at = CASE WHEN is_current THEN null WHEN $is_done THEN a.changed_at ELSE a.first_changed_at END;

// name: read_fresh
CALL () {
    MATCH (s:Episode {workspace: $workspace, fresh_in: $user}) WHERE s.position > ''
    RETURN s ORDER BY s.workspace, s.fresh_in, s.position LIMIT $episodes
    UNION ALL
    MATCH (s:Document {workspace: $workspace, fresh_in: $user}) WHERE s.position IS NOT NULL
    RETURN s ORDER BY s.workspace, s.fresh_in, s.position LIMIT $documents
}
RETURN s.id AS id, s.generation AS generation;

// name: clear_fresh
// A source that has been replaced meanwhile stays fresh.
UNWIND $sources AS source
MATCH (s:Item {workspace: $workspace, id: source.id}) WHERE s.generation = source.generation
REMOVE s.fresh_in;
