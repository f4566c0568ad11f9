// name: tag_texts
// A source's own spelling is on the edge, and so goes with it. Only a text with a `wording` is joined to others.
// The SET locks the concept, so whoever deletes its last other tag waits, and then sees this one.
UNWIND $rows AS row
MATCH (t:Item {workspace: $workspace, id: row.id})
WHERE t.generation = row.generation
SET t.wording = row.wording
WITH t, row
UNWIND row.tags AS tag
MERGE (c:Item {workspace: $workspace, id: tag.id})
SET c:Concept, c.user_key = $user, c.key = tag.key
FOREACH (_ IN CASE WHEN $is_memory THEN [1] ELSE [] END | SET c:Memory)
MERGE (t)<-[edge:TAGS]-(c)
SET edge = {phrase: tag.words, weight: tag.weight, generation: row.generation};

// name: drop_earlier_tags
// Those of an earlier parse, on chunks that the new one has kept. With the concepts that are left with none.
MATCH (:Item {workspace: $workspace, id: $source_id})-[:HAS_CHUNK]->()<-[edge:TAGS]-(c)
WHERE edge.generation < $generation
SET c.key = c.key
DELETE edge
WITH DISTINCT c
WHERE NOT (c)-[:TAGS]->()
DETACH DELETE c;
