// name: read_sources
// What each episode or document names and asserts.
UNWIND $ids AS id
MATCH (source:Item {workspace: $workspace, id: id})
RETURN id, source.user_key AS user, source.title AS title, source:Episode AS is_episode,
       source.kind AS kind, source.has_fact_vectors AS has_vectors, source.original_text IS NOT NULL AS has_blanks,
       coalesce(source.speaker, CASE WHEN source.role = 'user' THEN source.user_id END) AS voice,
       coalesce(source.names_json, '[]') AS names_json, coalesce(source.forgotten_ids, []) AS forgotten_ids,
       [(source)-[:ASSERTS]->(a) | a.id] AS assertion_ids;

// name: read_linked_assertions
// Those that have not been erased since they were marked.
UNWIND $ids AS id
MATCH (a:Item {workspace: $workspace, id: id})<-[:ASSERTS]-(source)
RETURN id, a.user_key AS user, a.assertion_json AS assertion_json, a.correction_json AS correction_json,
       coalesce(source.forgotten_ids, []) AS forgotten_ids;

// name: replace_links
// Returns the names that are new, and those that have lost a link. The edges' types come from a closed set in the code.
CALL () {
    UNWIND $start_ids AS id
    MATCH (:Item {workspace: $workspace, id: id})-[old:MENTIONS|SPOKEN_BY|ABOUT|REFERS_TO]->(t:Thing)
    DELETE old
    RETURN collect(DISTINCT t.id) AS loosened
}
CALL () {
    UNWIND $names AS row
    MERGE (t:Item {workspace: $workspace, id: row.id})
    WITH t, row, t.root_id IS NULL AS is_new,
         t.root_id IS NULL OR [row.rank, row.name] < [t.rank, t.name] AS is_better
    FOREACH (_ IN CASE WHEN is_new THEN [1] ELSE [] END | SET t:Thing:Memory, t.root_id = row.id)
    FOREACH (_ IN CASE WHEN is_better THEN [1] ELSE [] END | SET t += row)
    RETURN collect(CASE WHEN is_better THEN row.id END) AS changed
}
CALL () {
    UNWIND $links AS link
    MATCH (start:Item {workspace: $workspace, id: link.start_id})
    MATCH (t:Item {workspace: $workspace, id: link.thing_id})
    CREATE (start)-[edge:$(link.type)]->(t)
    SET edge = link.properties
}
RETURN loosened + changed AS name_ids;
