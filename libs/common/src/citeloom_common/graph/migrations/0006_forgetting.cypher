// name: assertion_revised
// Only a deleted or corrected assertion has `is_revised`, so this holds no others.
CREATE INDEX assertion_revised IF NOT EXISTS FOR (n:Assertion) ON (n.workspace, n.user_key, n.is_revised);

// name: mention_expansion_key
CREATE INDEX mention_expansion_key IF NOT EXISTS FOR (n:Mention) ON (n.workspace, n.expansion_key);

// name: await_indexes
CALL db.awaitIndexes(300);

// name: delete_orphaned_edits
// The edits of which no source has any name or paper left. An unfinished document may be about to write one again.
MATCH (e:Edit {scope: 'library'})
WHERE NOT EXISTS { (:Job {workspace: e.workspace, open: true}) } AND none(key IN e.dirty_keys WHERE
    EXISTS { (:Mention {workspace: e.workspace, name_key: split(key, ':')[1]}) }
    OR EXISTS { (:Record {workspace: e.workspace, own_key: split(key, ':')[1]}) })
DELETE e;

// name: revise_episodes
// Only the extractor can find the sentence of a fact that was deleted, so each such episode gets a job that starts there.
// So does one with a corrected fact. One that is still with the parser will get there by itself.
MATCH (e:Episode)
WHERE (e.forgotten_ids IS NOT NULL OR EXISTS { MATCH (e)-[:ASSERTS]->(a) WHERE a.correction_json IS NOT NULL })
WITH e, 'batch_' + e.user_key + '_upgrade_' + split(e.id, '_')[2] AS job_id
WHERE e.job_id <> job_id AND NOT EXISTS { (:Item {workspace: e.workspace, id: e.job_id, topic: 'episodes.added'}) }
MATCH (w:Workspace {name: e.workspace, erasing: false}) WHERE w.importing IS NULL
MATCH (:Item {workspace: e.workspace, id: 'memory_' + e.user_key, erasing: false})
WITH e, job_id, w LIMIT 5000
CREATE (:Item:Job:Memory {
    workspace: w.name, id: job_id, user_key: e.user_key, episode_ids: [e.id], topic: 'episodes.indexed',
    stage: 'extractor', generation: w.generation, run: 1, correlation_id: 'upgrade', status: 'queued', open: true,
    changed_at: timestamp(), due_at: 0
})
SET e.job_id = job_id
RETURN count(e) AS changed;

// name: revise_documents
// Likewise. Their parses and vectors stay.
MATCH (d:Document) WHERE d.status IN ['done', 'partial'] AND d.topic <> 'source.deleted'
  AND (d.forgotten_ids IS NOT NULL OR EXISTS { MATCH (d)-[:ASSERTS]->(a) WHERE a.correction_json IS NOT NULL })
MATCH (w:Workspace {name: d.workspace, erasing: false}) WHERE w.importing IS NULL
SET d.topic = 'chunks.parsed', d.stage = 'extractor', d.run = d.run + 1, d.status = 'queued', d.open = true,
    d.changed_at = timestamp(), d.due_at = 0;
