// name: mark_dirty
// Each source has marks of its own, so sources that name the same hub never wait for each other.
UNWIND $marks AS mark
CREATE (:Item:DirtyKeys {workspace: $workspace, id: 'dirty_' + randomUUID(), source_id: $source_id,
                         kind: mark.kind, keys: mark.keys});

// name: take_dirty_keys
// Takes a batch of the earliest of $kinds that the source has marked, each key once. A rollback puts them back.
MATCH (d:DirtyKeys {workspace: $workspace, source_id: $source_id})
WITH collect(d) AS all_marks
WITH all_marks, head([kind IN $kinds WHERE any(d IN all_marks WHERE d.kind = kind)]) AS kind
WHERE kind IS NOT NULL
WITH kind, [d IN all_marks WHERE d.kind = kind] AS marks
WITH kind, marks, head(marks) AS kept, COLLECT { UNWIND marks AS d UNWIND d.keys AS key RETURN DISTINCT key } AS keys
SET kept.keys = keys[$limits[kind]..]
FOREACH (d IN CASE WHEN size(keys) > $limits[kind] THEN tail(marks) ELSE marks END | DELETE d)
RETURN kind, keys[..$limits[kind]] AS taken;

// name: lock_library
// One writer at a time derives anything in a workspace. The lock ends with its transaction.
// The revision tells readers that something may have changed.
MERGE (l:Item {workspace: $workspace, id: 'lock_library'})
SET l:Lock, l.taken_at = timestamp(), l.revision = randomUUID();

// name: read_marks
MATCH (d:DirtyKeys {workspace: $workspace, source_id: $source_id, kind: $kind})
RETURN d.id AS id, d.keys AS keys;

// name: clear_marks
UNWIND $ids AS id
MATCH (d:Item {workspace: $workspace, id: id})
DELETE d;

// name: unmark
MATCH (d:DirtyKeys {workspace: $workspace, source_id: $source_id})
SET d.keys = [key IN d.keys WHERE NOT d.kind + ':' + key IN $keys];
