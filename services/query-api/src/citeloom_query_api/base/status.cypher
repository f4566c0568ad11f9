// name: count_jobs
// The unfinished ones by stage, with the keys that they have left dirty, and all by status.
// The first seeks on `open` and not on the status, because a scan can miss an entry that moves within its index,
// and would then report nothing pending. Only a document's job is kept once it is done, so those are counted in the index.
RETURN COLLECT {
    MATCH (j:Job {workspace: $workspace, open: true})
    WITH j.stage AS stage, j.paused AS paused, count(*) AS jobs
    RETURN {stage: stage, paused: paused, jobs: jobs}
} AS unfinished, COLLECT {
    MATCH (d:DirtyKeys {workspace: $workspace}) WHERE d.source_id IS NOT NULL
    MATCH (j:Item {workspace: $workspace, id: d.source_id}) WHERE j.open AND j.paused IS NULL
    RETURN size(d.keys)
} AS marks, COLLECT {
    MATCH (j:Job {workspace: $workspace}) WHERE j.status IN ['queued', 'processing', 'partial', 'failed']
    WITH j.status AS status, j:Document AND j.topic <> 'source.deleted' AS is_document, count(*) AS jobs
    RETURN {status: status, is_document: is_document, jobs: jobs}
} AS not_done, COUNT { (:Job {workspace: $workspace, status: 'done'}) } AS done;

// name: list_dead_letters
// The id of a job on a user's memory holds its owner's key. With $owners, only theirs are given.
MATCH (j:Job {workspace: $workspace, status: 'failed'})
WHERE j.id > $after[0]
  AND ($owners IS NULL OR NOT split(j.id, '_')[0] IN ['batch', 'erasure'] OR split(j.id, '_')[1] IN $owners)
RETURN properties(j) AS job, [j.id] AS sort_key
ORDER BY j.id LIMIT $limit;

// name: dead_letter_ids
// $owners is as for list_dead_letters.
MATCH (j:Job {workspace: $workspace, status: 'failed'})
WHERE $owners IS NULL OR NOT split(j.id, '_')[0] IN ['batch', 'erasure'] OR split(j.id, '_')[1] IN $owners
RETURN j.id AS id;
