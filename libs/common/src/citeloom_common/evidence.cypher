// name: delete_evidence
// One batch of a source's evidence, and the keys of all that was derived from it.
// With a $stage, only what that stage wrote in runs other than $run, or on another topic.
MATCH (e:Evidence {workspace: $workspace, source_id: $source_id})
WHERE $stage IS NULL OR (e.stage = $stage AND (e.run <> $run OR e.topic_written <> $topic))
WITH e LIMIT $limit
WITH e, coalesce(e.dirty_keys, []) + coalesce(e.derived_keys, []) + [(e)-[:REFERS_TO]->(derived) | derived.dirty_key] AS keys
DETACH DELETE e
RETURN keys;
