// name: find_named
// The memory entities, of any owner, that have one of these names.
UNWIND $name_keys AS key
MATCH (t:Thing {workspace: $workspace, name_key: key})
RETURN collect(t.id) AS ids;

// name: read_memory_entities
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
WHERE t.name IS NOT NULL
RETURN id, t.name AS name, t.name_key AS name_key, coalesce(t.given_kind, t.kind) AS kind,
       COLLECT {
           MATCH (t)<-[edge:REFERS_TO]-() WHERE edge.context STARTS WITH $sole RETURN edge.context LIMIT 1
       } AS contexts,
       head([(t)-[:SAME_AS]->(target) | target.id]) AS target_id;

// name: find_candidates
// For each name, the entities that have it as their name, a spelling or a long form, and the library's papers with
// that title. Names with no candidate give no row.
UNWIND $names AS name
CALL (name) {
    CALL (name) {
        MATCH (e:Entity {workspace: $workspace, name_key: name.key}) RETURN e
        UNION MATCH (:Mention {workspace: $workspace, name_key: name.key})-[:REFERS_TO]->(e) RETURN e
        UNION MATCH (:Mention {workspace: $workspace, expansion_key: name.key})-[:REFERS_TO]->(e) RETURN e
    }
    WITH e WHERE e.type IN $types
    RETURN [e.id, e.type, e.name] AS candidate
    UNION
    MATCH (h:Record {workspace: $workspace, title_key: name.title_key}) WHERE h:Header
    MATCH (h)-[:REFERS_TO]->(p) WHERE p.title IS NOT NULL
    RETURN [p.id, 'Paper', p.title] AS candidate
}
RETURN name.key AS key, name.title_key AS title_key, collect(candidate) AS candidates;

// name: replace_edges
// The edge belongs to the memory entity, and no property of the library's node changes.
UNWIND $rows AS row
MATCH (t:Item {workspace: $workspace, id: row.id})
FOREACH (old IN [(t)-[old:SAME_AS]->() | old] | DELETE old)
WITH t, row
MATCH (target:Item {workspace: $workspace, id: row.target_id})
CREATE (t)-[:SAME_AS]->(target);
