// name: delete_source
// With the user's edits of it, which quote it.
MATCH (s:Item {workspace: $workspace, id: $source_id})
FOREACH (edit IN COLLECT { MATCH (e:Edit {workspace: $workspace, scope: $source_id}) RETURN e } | DELETE edit)
DETACH DELETE s
RETURN EXISTS { (:DirtyKeys {workspace: $workspace, source_id: $source_id}) } AS has_marks;

// name: hand_over_marks
MATCH (d:DirtyKeys {workspace: $workspace, source_id: $source_id})
SET d.source_id = $heir_id;

// name: stop_documents
// Gives a batch of documents the erasure's generation, so that their workers can write no more.
// They keep their files' names, and are returned again, until `delete_items_by_id` removes them.
MATCH (d:Document {workspace: $workspace})
WHERE d.position IS NOT NULL
WITH d LIMIT $limit
SET d.generation = $generation, d.topic = 'source.deleted', d.status = 'failed', d.open = false, d.due_at = null
RETURN d.id AS id, [d.file, d.parsed_file] AS files;

// name: delete_items_by_id
UNWIND $ids AS id
MATCH (n:Item {workspace: $workspace, id: id})
DETACH DELETE n;

// name: delete_items
// A batch of all that is left, but for the erasure's own job.
MATCH (n:Item {workspace: $workspace})
WHERE n.id IS NOT NULL AND n.id <> $source_id
WITH n LIMIT $limit
DETACH DELETE n
RETURN count(*) AS deleted;

// name: delete_workspace
MATCH (w:Workspace {name: $workspace}), (job:Item {workspace: $workspace, id: $source_id})
DELETE w, job;
