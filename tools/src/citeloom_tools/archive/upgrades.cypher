// What a migration does to data, for one workspace that an older archive has brought in.
// A migration that changes data needs its counterpart here, and a test fails until it has one. Those up to version 5
// need none, since no archive is older.
//
// Name a statement `vN_what`, where N is the migration's number. It touches only `$workspace`, and is safe to repeat.
// One that returns `changed` runs until that is 0. Jobs have no `due_at` yet, nor schedules a label: see staging.cypher.

// name: v6_delete_orphaned_edits
MATCH (e:Edit {workspace: $workspace, scope: 'library'})
WHERE NOT EXISTS { (:Job {workspace: e.workspace, open: true}) } AND none(key IN e.dirty_keys WHERE
    EXISTS { (:Mention {workspace: e.workspace, name_key: split(key, ':')[1]}) }
    OR EXISTS { (:Record {workspace: e.workspace, own_key: split(key, ':')[1]}) })
DELETE e;

// name: v6_revise_episodes
MATCH (e:Episode {workspace: $workspace})
WHERE (e.forgotten_ids IS NOT NULL OR EXISTS { MATCH (e)-[:ASSERTS]->(a) WHERE a.correction_json IS NOT NULL })
WITH e, 'batch_' + e.user_key + '_upgrade_' + split(e.id, '_')[2] AS job_id
WHERE e.job_id <> job_id AND NOT EXISTS { (:Item {workspace: e.workspace, id: e.job_id, topic: 'episodes.added'}) }
MATCH (w:Workspace {name: $workspace})
MATCH (:Item {workspace: e.workspace, id: 'memory_' + e.user_key, erasing: false})
WITH e, job_id, w LIMIT 5000
CREATE (:Item:Job:Memory {
    workspace: w.name, id: job_id, user_key: e.user_key, episode_ids: [e.id], topic: 'episodes.indexed',
    stage: 'extractor', generation: w.generation, run: 1, correlation_id: 'upgrade', status: 'queued', open: true,
    changed_at: timestamp()
})
SET e.job_id = job_id
RETURN count(e) AS changed;

// name: v6_revise_documents
MATCH (d:Document {workspace: $workspace}) WHERE d.status IN ['done', 'partial'] AND d.topic <> 'source.deleted'
  AND (d.forgotten_ids IS NOT NULL OR EXISTS { MATCH (d)-[:ASSERTS]->(a) WHERE a.correction_json IS NOT NULL })
SET d.topic = 'chunks.parsed', d.stage = 'extractor', d.run = d.run + 1, d.status = 'queued', d.open = true,
    d.changed_at = timestamp();

// name: v7_mark_memory_entities
MATCH (w:Workspace {name: $workspace})
WHERE EXISTS { (:Entity {workspace: w.name}) } OR EXISTS { (:Paper {workspace: w.name}) }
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
    changed_at: timestamp()
})
CREATE (:Item:DirtyKeys {
    workspace: w.name, id: 'dirty_' + randomUUID(), source_id: job_id, kind: 'same_as',
    keys: COLLECT { MATCH (t:Item {workspace: w.name}) WHERE t.id STARTS WITH 'thing_' + user + '_' RETURN t.id }
})
RETURN count(*) AS changed;
