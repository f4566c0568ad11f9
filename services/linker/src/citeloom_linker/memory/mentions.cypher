// name: read_tellers
// What each episode or document names and asserts.
UNWIND $ids AS id
MATCH (teller:Item {workspace: $workspace, id: id})
RETURN id, teller.user_key AS user, teller.title AS title, teller:Episode AS is_episode,
       teller.kind AS kind, teller.has_fact_vectors AS has_vectors, teller.original_text IS NOT NULL AS has_blanks,
       coalesce(teller.speaker, CASE WHEN teller.role = 'user' THEN teller.user_id END) AS voice,
       coalesce(teller.names_json, '[]') AS names_json, coalesce(teller.forgotten_ids, []) AS forgotten_ids,
       [(teller)-[:ASSERTS]->(a) | a.id] AS assertion_ids;

// name: read_linked_assertions
// Those that have not been erased since they were marked.
UNWIND $ids AS id
MATCH (a:Item {workspace: $workspace, id: id})<-[:ASSERTS]-(teller)
RETURN id, a.user_key AS user, a.assertion_json AS assertion_json, a.correction_json AS correction_json,
       coalesce(teller.forgotten_ids, []) AS forgotten_ids;

// name: replace_links
// Returns the things that are new, and those that have lost a link. The edges' types come from a closed set in the code.
CALL () {
    UNWIND $start_ids AS id
    MATCH (:Item {workspace: $workspace, id: id})-[old:MENTIONS|SPOKEN_BY|ABOUT|REFERS_TO]->(thing:Thing)
    DELETE old
    RETURN collect(DISTINCT thing.id) AS loosened
}
CALL () {
    UNWIND $things AS row
    MERGE (thing:Item {workspace: $workspace, id: row.id})
    WITH thing, row, thing.root_id IS NULL AS is_new,
         thing.root_id IS NULL OR [row.rank, row.name] < [thing.rank, thing.name] AS is_better
    FOREACH (_ IN CASE WHEN is_new THEN [1] ELSE [] END | SET thing:Thing:Memory, thing.root_id = row.id)
    FOREACH (_ IN CASE WHEN is_better THEN [1] ELSE [] END | SET thing += row)
    RETURN collect(CASE WHEN is_better THEN row.id END) AS changed
}
CALL () {
    UNWIND $links AS link
    MATCH (start:Item {workspace: $workspace, id: link.start_id})
    MATCH (thing:Item {workspace: $workspace, id: link.thing_id})
    CREATE (start)-[edge:$(link.type)]->(thing)
    SET edge = link.properties
}
RETURN loosened + changed AS thing_ids;
