// name: read_judged_same
// The pairs of entity keys that a model has taken for one entity, each with the keys of its names.
MATCH (v:Verdict {workspace: $workspace, kind: $kind, answer: 'same'})
RETURN v.first_key AS first_key, v.first_names AS first_names, v.second_key AS second_key, v.second_names AS second_names;

// name: read_name_evidence
// For each name: whether a paper offers it as new, and the sources that have results for it.
UNWIND $keys AS key
MATCH (m:Mention {workspace: $workspace, name_key: key})
RETURN key, count(m.owner_key) > 0 AS is_owned,
       collect(CASE WHEN EXISTS { (m)<-[:OF_METHOD|ON_DATASET]-() } THEN m.source_id END) AS measured_in;

// name: read_aliases
// The names of all mentions that share an entity with these.
UNWIND $keys AS key
MATCH (:Mention {workspace: $workspace, name_key: key})-[:REFERS_TO]->(e)
WITH DISTINCT e
MATCH (e)<-[:REFERS_TO]-(m)
RETURN DISTINCT m.name_key AS key;

// name: read_own_names
// The entities that a source mentions with one of these research types.
MATCH (m:Evidence {workspace: $workspace, source_id: $source_id})
WHERE m.type IN $types
MATCH (m)-[:REFERS_TO]->(e)
WHERE e.type IN $types
RETURN DISTINCT e.id AS id, e.name AS name, e.type AS type;

// name: read_library_names
UNWIND $types AS type
MATCH (e:Entity {workspace: $workspace, type: type})
RETURN e.id AS id, e.name AS name, e.type AS type;

// name: read_contexts
// Each entity's names, and one place where a source uses it. The paper that offers it as new comes first.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
CALL (e) {
    MATCH (e)<-[:REFERS_TO]-(m)
    WITH m ORDER BY m.owner_key IS NULL, m.type IS NULL, m.id LIMIT 1
    OPTIONAL MATCH (c)-[place:HAS_MENTION]->(m)
    RETURN m.source_id AS source_id, coalesce(c.text, m.quote) AS text, coalesce(place.start - c.start, 0) AS offset
    ORDER BY c.start LIMIT 1
}
RETURN id, source_id, text, offset, COLLECT { MATCH (e)<-[:REFERS_TO]-(m) RETURN DISTINCT m.name_key } AS name_keys;
