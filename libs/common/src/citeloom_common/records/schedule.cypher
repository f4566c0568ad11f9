// name: note_change
// The job's own source, or its batch of episodes, is fresh. An erasure or an edit has none, and only wakes the owner.
MATCH (job:Item {workspace: $workspace, id: $source_id}), (owner:Item {workspace: $workspace, id: $owner_id})
SET owner:Agenda, owner.changed_at = datetime.realtime(),
    owner.first_changed_at = coalesce(owner.first_changed_at, datetime.realtime())
WITH job
UNWIND coalesce(job.episode_ids, [job.id]) AS id
MATCH (source:Item {workspace: $workspace, id: id})
WHERE source.job_id = job.id OR (source:Document AND source.topic <> 'source.deleted')
SET source.fresh_in = $owner;

// name: wake
// Makes a consolidation pass due at once, without waiting for changes to stop.
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
SET owner:Agenda, owner.changed_at = datetime.realtime(), owner.first_changed_at = datetime('2000-01-01T00:00Z'),
    owner.retry_at = null;

// name: save_run
MERGE (run:Item {workspace: $workspace, id: $run.id})
SET run:CycleRun:Memory, run += $run;
