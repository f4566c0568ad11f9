// name: read_revised
// Those of the sources in which the user has deleted or corrected a fact, with their assertions.
UNWIND $ids AS id
MATCH (source:Item {workspace: $workspace, id: id})
WHERE source.forgotten_ids IS NOT NULL OR source.withheld_json IS NOT NULL
   OR EXISTS { MATCH (source)-[:ASSERTS]->(a) WHERE a.correction_json IS NOT NULL }
RETURN id, coalesce(source.forgotten_ids, []) AS forgotten_ids, source.withheld_json AS withheld_json,
       source.original_text AS original, source.names_json AS names_json,
       [(source)-[:ASSERTS]->(a) | a {.id, .assertion_json, .correction_json, .is_deleted}] AS assertions;

// name: read_model_replies
MATCH (:Item {workspace: $workspace, id: $id})<-[:DRAWS_ON]-(r) WHERE r:ModelReply
RETURN r.reply AS reply;

// name: mark_deleted
UNWIND $ids AS id
MATCH (a:Item {workspace: $workspace, id: id})
SET a.is_deleted = true;

// name: read_withheld
MATCH (d:Item {workspace: $workspace, id: $id})
RETURN d.withheld_json AS withheld_json;

// name: unmark_chunks
// A new parse may have moved their sentences.
MATCH (:Item {workspace: $workspace, id: $id})-[:HAS_CHUNK]->()-[edge:OUTDATED_BY]->()
DELETE edge;
