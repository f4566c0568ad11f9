// name: read_job
MATCH (j:Item {workspace: $workspace, id: $id})
RETURN properties(j) AS job;

// name: lock_job
// The SET takes the node's write lock, so what is returned stays true until the commit.
MATCH (j:Item {workspace: $workspace, id: $id})
SET j.id = j.id
RETURN properties(j) AS job;

// name: save_job
// Times come from the server, so that the clocks of workers do not matter.
MERGE (j:Item {workspace: $workspace, id: $id})
SET j:Job, j += $properties, j.changed_at = timestamp(), j.open = $unfinished,
    j.due_at = CASE WHEN $unfinished THEN timestamp() END;

// name: delete_job
MATCH (j:Item {workspace: $workspace, id: $id})
DETACH DELETE j;

// name: claim_idle_jobs
// Unfinished jobs of every workspace that have not moved lately. Setting `due_at` keeps other sweepers off them.
MATCH (j:Job {topic: $topic})
WHERE j.due_at <= timestamp() - $idle_ms AND ($with_paused OR j.paused IS NULL)
WITH j ORDER BY j.due_at LIMIT $limit
SET j.id = j.id
WITH j WHERE j.due_at IS NOT NULL
SET j.due_at = timestamp()
RETURN j {.workspace, .id, .topic, .generation, .run, .correlation_id} AS job;

// name: find_scratch
MATCH (w:Workspace {name: $workspace})
WHERE w.expires_at IS NOT NULL
RETURN w.name AS name;

// name: next_generation
// Locks the workspace, so nothing is added to one whose erasure has begun, or that an import has taken.
// Following the clock keeps generations rising when a workspace is erased and made again.
MATCH (w:Workspace {name: $workspace})
SET w.name = w.name
WITH w
SET w.generation = CASE WHEN w.generation < timestamp() THEN timestamp() ELSE w.generation + 1 END
RETURN w.generation AS generation, w.erasing OR w.importing IS NOT NULL AS erasing, w.is_gold IS NOT NULL AS is_gold;
