// name: read_names_of_entity
// The spellings of an entity, each with those of $source_ids that use it.
MATCH (:Item {workspace: $workspace, id: $id})<-[:REFERS_TO]-(m)
RETURN m.name_key AS name_key, m.name AS name, count(m) AS mentions,
       collect(CASE WHEN m.source_id IN $source_ids THEN m.source_id END) AS source_ids;

// name: read_keys_of_paper
MATCH (p:Item {workspace: $workspace, id: $id})
RETURN p.document_ids AS document_ids, COLLECT { MATCH (r)-[:REFERS_TO]->(p) RETURN DISTINCT r.own_key } AS own_keys;

// name: read_cell
MATCH (r:Item {workspace: $workspace, id: $id})
WHERE r:Result
RETURN r.source_id AS document_id, r {.page, .label, .part, .start, .box, quote: r.printed} AS anchor;
