// name: list_texts
// These episodes, and the chunks of these documents. Only a text with a `wording` is joined to others.
UNWIND $ids AS id
MATCH (source:Item {workspace: $workspace, id: id})
UNWIND CASE WHEN source:Episode THEN [source] ELSE [(source)-[:HAS_CHUNK]->(c) | c] END AS t
RETURN t.id AS id, t.generation AS generation, t.wording IS NOT NULL AS has_wording
ORDER BY t.position, id;

// name: replace_tags
// Makes each text's TAGS those of its key phrases, and deletes the concepts that are left with none.
// Each SET locks the concept, so that whoever deletes its last other tag waits, and then sees this change.
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
WITH t, coalesce(t.concept_ids, []) AS concept_ids
CALL (t, concept_ids) {
    UNWIND range(0, size(concept_ids) - 1) AS i
    MERGE (c:Item {workspace: $workspace, id: concept_ids[i]})
    SET c:Concept, c.user_key = $user, c.key = t.phrase_keys[i]
    FOREACH (_ IN CASE WHEN $is_memory THEN [1] ELSE [] END | SET c:Memory)
    MERGE (t)<-[edge:TAGS]-(c)
    SET edge = {phrase: t.phrases[i], weight: t.phrase_weights[i], generation: t.generation}
}
MATCH (t)<-[edge:TAGS]-(c) WHERE NOT c.id IN concept_ids
SET c.key = c.key
DELETE edge
WITH DISTINCT c
WHERE NOT (c)-[:TAGS]->()
DETACH DELETE c;

// name: read_closest
// The texts that may be joined, with their lists. It is one row of lists, since the driver takes long over each row.
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
WHERE t.wording IS NOT NULL
RETURN collect([id, t.generation, t.wording, t.closest_ids, t.closest_generations, t.closest_weights]) AS texts;

// name: read_wordings
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
WHERE t.wording IS NOT NULL
RETURN collect([id, t.generation, t.wording]) AS texts;

// name: join_texts
// A text loses its edge to one that has left its list. Edges between memory and the library are on no list.
CALL () {
    UNWIND $lists AS list
    MATCH (t:Item {workspace: $workspace, id: list.id})
    SET t.closest_ids = list.closest_ids, t.closest_generations = list.closest_generations,
        t.closest_weights = list.closest_weights
    WITH t, list
    MATCH (t)-[edge:RELATES_TO]-(other)
    WHERE NOT other.id IN list.closest_ids AND (other:Memory) = (t:Memory)
    DELETE edge
}
UNWIND $edges AS row
MATCH (one:Item {workspace: $workspace, id: row.from})
MATCH (other:Item {workspace: $workspace, id: row.to})
MERGE (one)-[edge:RELATES_TO]->(other)
SET edge.weight = row.weight;
