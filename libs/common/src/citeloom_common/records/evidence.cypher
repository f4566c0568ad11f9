// name: delete_evidence
// One batch of a source's evidence, and the keys of all that was derived from it.
// With a $stage, only what that stage wrote in runs other than $run, or on another topic.
// A concept goes with its last tag. The SET locks it, so that no other writer adds or deletes one meanwhile.
MATCH (e:Evidence {workspace: $workspace, source_id: $source_id})
WHERE $stage IS NULL OR (e.stage = $stage AND (e.run <> $run OR e.topic_written <> $topic))
WITH e LIMIT $limit
WITH e, coalesce(e.dirty_keys, []) + coalesce(e.derived_keys, []) + [(e)-[:REFERS_TO]->(derived) | derived.dirty_key] AS keys
WITH e, keys, [(e)<-[:TAGS]-(concept) | concept] AS concepts
FOREACH (concept IN concepts | SET concept.key = concept.key)
DETACH DELETE e
WITH collect(keys) AS key_lists, collect(concepts) AS concept_lists
CALL (concept_lists) {
    UNWIND concept_lists AS concepts UNWIND concepts AS concept
    WITH DISTINCT concept WHERE NOT (concept)-[:TAGS]->()
    DETACH DELETE concept
}
UNWIND key_lists AS keys
RETURN keys;

// name: delete_copies
// A batch of those that draw on a source. A copy with `dirty_keys` has had a part in what is derived.
MATCH (:Item {workspace: $workspace, id: $source_id})<-[:DRAWS_ON]-(copy)
WITH copy LIMIT $limit
WITH copy, coalesce(copy.dirty_keys, []) AS keys
DETACH DELETE copy
RETURN keys;

// name: read_edits
MATCH (e:Edit {workspace: $workspace, scope: $scope})
RETURN e.id AS id, e.change_json AS change
ORDER BY e.id;
