// name: find_by_id
// The entity with this id, or else the one that most mentions of the id's name point at now.
// The name may be only a long form, as an author's full name is.
CALL () {
    MATCH (e:Item {workspace: $workspace, id: $id}) WHERE e:Entity RETURN e, 0 AS rank
    UNION
    MATCH (:Mention {workspace: $workspace, name_key: $name_key})-[:REFERS_TO]->(e) RETURN e, 1 AS rank
    UNION
    MATCH (:Mention {workspace: $workspace, expansion_key: $name_key})-[:REFERS_TO]->(e) RETURN e, 2 AS rank
}
RETURN properties(e) AS entity
ORDER BY rank, e.sources DESC, e.id LIMIT 1;

// name: find_by_name
// The entities that have a name as their own, as a spelling in some source, or as their long form.
UNWIND $name_keys AS key
CALL (key) {
    MATCH (e:Entity {workspace: $workspace, name_key: key}) RETURN e
    UNION MATCH (:Mention {workspace: $workspace, name_key: key})-[:REFERS_TO]->(e) RETURN e
    UNION MATCH (e:Item {workspace: $workspace, id: 'entity_' + key}) RETURN e
    UNION MATCH (:Mention {workspace: $workspace, expansion_key: key})-[:REFERS_TO]->(e)
    WHERE NOT EXISTS { (:Item {workspace: $workspace, id: 'entity_' + key}) } RETURN e
}
WITH DISTINCT e
RETURN properties(e) AS entity
ORDER BY e.sources DESC, e.id;

// name: find_family
// The sizes or versions of one method or dataset.
MATCH (e:Entity {workspace: $workspace, family_key: $family_key, type: $type})
RETURN properties(e) AS entity
ORDER BY e.sources DESC, e.id;

// name: list_entities
// A page of the entities of one type.
MATCH (e:Entity {workspace: $workspace, type: $type})
WHERE e.id > $after[0]
RETURN properties(e) AS entity, [e.id] AS sort_key
ORDER BY e.id LIMIT $limit;
