// name: thing_name
// Finds the memory entities of every owner that have one of the library's names.
CREATE INDEX thing_name IF NOT EXISTS FOR (n:Thing) ON (n.workspace, n.name_key);

// name: await_indexes
CALL db.awaitIndexes(300);

// name: mark_memory_entities
// Each owner gets a job for the linker, which derives the SAME_AS edges. With an empty library there are none.
MATCH (w:Workspace {erasing: false})
WHERE w.importing IS NULL AND (EXISTS { (:Entity {workspace: w.name}) } OR EXISTS { (:Paper {workspace: w.name}) })
MATCH (owner:Item {workspace: w.name})
WHERE (owner.id STARTS WITH 'memory_' AND NOT owner.erasing) OR owner.id = 'lock_library'
WITH w, split(owner.id, '_')[1] AS user
WITH w, user, 'batch_' + user + '_upgrade_7' AS job_id
WHERE NOT EXISTS { (:Item {workspace: w.name, id: job_id}) }
  AND EXISTS { MATCH (t:Item {workspace: w.name}) WHERE t.id STARTS WITH 'thing_' + user + '_' }
WITH w, user, job_id LIMIT 100
CREATE (:Item:Job:Memory {
    workspace: w.name, id: job_id, user_key: user, episode_ids: [], topic: 'episodes.read', stage: 'linker',
    generation: w.generation, run: 1, correlation_id: 'upgrade', status: 'queued', open: true,
    changed_at: timestamp(), due_at: 0
})
CREATE (:Item:DirtyKeys {
    workspace: w.name, id: 'dirty_' + randomUUID(), source_id: job_id, kind: 'same_as',
    keys: COLLECT { MATCH (t:Item {workspace: w.name}) WHERE t.id STARTS WITH 'thing_' + user + '_' RETURN t.id }
})
RETURN count(*) AS changed;
