// name: count_open_jobs
// Of every workspace. Only unfinished jobs have a due_at, so the finished ones cost nothing.
UNWIND $topics AS topic
MATCH (j:Job {topic: topic})
WHERE j.due_at IS NOT NULL
RETURN topic, CASE WHEN j.paused IS NULL THEN 'pending' ELSE 'paused' END AS state, count(*) AS jobs,
       (timestamp() - min(j.changed_at)) / 1000.0 AS seconds;

// name: count_dead_letters
// One seek for each workspace. A draft that is only being checked leaves no dead letter.
MATCH (w:Workspace) WHERE w.name IS NOT NULL AND w.expires_at IS NULL
MATCH (j:Job {workspace: w.name, status: 'failed'})
USING INDEX j:Job(workspace, status)
RETURN j.topic AS topic, 'dead_letter' AS state, count(*) AS jobs;

// name: count_due_owners
// A request for a cycle skips the quiet spell by dating the first change to the year 2000, which is not its age.
CALL () {
    MATCH (a:Agenda) WHERE a.changed_at IS NOT NULL
    WITH a, CASE WHEN a.first_changed_at.year > 2000 THEN a.first_changed_at ELSE a.changed_at END AS since
    RETURN a, 'change' AS reason, timestamp() - since.epochMillis AS waited
    UNION ALL
    MATCH (a:Agenda) WHERE a.next_at <= $now
    RETURN a, 'schedule' AS reason, $now.epochMillis - a.next_at.epochMillis AS waited
}
WITH a, reason, waited WHERE NOT coalesce(a.erasing, false)
RETURN reason, count(*) AS owners, count(a.failures) AS failing, max(waited) / 1000.0 AS seconds;
