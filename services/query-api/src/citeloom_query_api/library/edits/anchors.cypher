// name: read_names_of_entity
// The spellings of an entity, each with its sources, and with the own keys of the papers that offer it as new.
MATCH (:Item {workspace: $workspace, id: $id})<-[:REFERS_TO]-(m)
RETURN [m.name_key, coalesce(m.expansion_key, '')] AS keys, m.name AS name, collect(m.source_id) AS source_ids,
       collect(m.owner_key) AS owner_keys;

// name: read_keys_of_paper
MATCH (p:Item {workspace: $workspace, id: $id})
RETURN p.document_ids AS document_ids, COLLECT { MATCH (r)-[:REFERS_TO]->(p) RETURN DISTINCT r.own_key } AS own_keys;

// name: read_cell
MATCH (r:Item {workspace: $workspace, id: $id})
WHERE r:Result
RETURN r.source_id AS document_id,
       r {.page, .label, .part, .start, .box, quote: r.printed, read_by_llm: r.origin STARTS WITH 'llm:'} AS anchor;
