// name: count_unfinished
// By stage, with the keys that they have left dirty. This seeks on `open` and not on the status,
// because a scan can miss an entry that moves within its index, and would then report nothing pending.
MATCH (j:Job {workspace: $workspace, open: true})
WITH j, COLLECT { MATCH (d:DirtyKeys {workspace: $workspace, source_id: j.id}) RETURN size(d.keys) } AS marks
RETURN j.stage AS stage, j.paused AS paused, count(*) AS jobs,
       sum(reduce(total = 0, keys IN marks | total + coalesce(keys, 0))) AS dirty_keys;

// name: count_by_status
MATCH (j:Job {workspace: $workspace})
WHERE j.status IS NOT NULL
RETURN j.status AS status, j:Document AND j.topic <> 'source.deleted' AS is_document, count(*) AS jobs;

// name: list_dead_letters
MATCH (j:Job {workspace: $workspace, status: 'failed'})
WHERE j.id > $after[0]
RETURN properties(j) AS job, [j.id] AS sort_key
ORDER BY j.id LIMIT $limit;

// name: dead_letter_ids
MATCH (j:Job {workspace: $workspace, status: 'failed'})
RETURN j.id AS id;
