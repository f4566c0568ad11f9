// name: lock_library
// One writer at a time decides identity in a workspace. The lock ends with its transaction.
MERGE (l:Item {workspace: $workspace, id: 'lock_library'})
SET l:Lock, l.taken_at = timestamp();

// name: take_dirty_keys
// Takes a batch from one of the source's marks. A rollback puts the keys back.
MATCH (d:DirtyKeys {workspace: $workspace, source_id: $source_id})
WITH d LIMIT 1
WITH d, d.keys[..$limit] AS taken, d.keys[$limit..] AS rest
SET d.keys = rest
FOREACH (_ IN CASE WHEN size(rest) = 0 THEN [1] ELSE [] END | DELETE d)
RETURN taken;
