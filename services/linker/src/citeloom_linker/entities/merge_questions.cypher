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
