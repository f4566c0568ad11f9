// name: claims_to_be_best
// A document's claims to the state of the art, with the results that each rests on and the earlier ones that beat it.
MATCH (:Item {workspace: $workspace, id: $document_id})-[:MAKES]->(c {type: 'sota'})
RETURN c.id AS id, c.text AS text, [(c)-[:RESTS_ON]->(r) | r.id] AS result_ids, COLLECT {
    MATCH (c)-[:RESTS_ON]->()-[:ON_DATASET]->()-[:REFERS_TO]->(e)
    WITH DISTINCT e RETURN e {.id, .name, .type, .kind, .family_key} ORDER BY e.name
} AS datasets
ORDER BY size(result_ids) DESC, c.start;
