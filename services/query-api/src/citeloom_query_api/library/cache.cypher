// name: read_revision
// All that is derived from documents is written under the library's lock. A gold graph is written once, without it.
MATCH (w:Workspace {name: $workspace})
OPTIONAL MATCH (lock:Item {workspace: $workspace, id: 'lock_library'})
RETURN coalesce(lock.revision, w.generation) AS revision, lock.taken_at AS taken_at, w.is_gold AS is_gold;
