// name: count_held
// A page of the library's papers that have held results, in the version that speaks for each.
MATCH (p:Paper {workspace: $workspace, in_library: true})
WHERE p.id > $after[0] AND NOT p.id IN $hidden
WITH p ORDER BY p.id
WITH p, COUNT { (:Item {workspace: $workspace, id: p.document_ids[0]})-[:REPORTS]->({held: true}) } AS held
WHERE held > 0
RETURN p {.id, .title, .year, .in_library} AS paper, held, [p.id] AS sort_key LIMIT $limit;

// name: read_names
// The most mentioned first.
MATCH (e:Entity {workspace: $workspace, type: $type})
RETURN e {.id, .name, .type, .kind, .aliases, .sources, .paper_id, .family_key} AS entity
ORDER BY e.sources DESC, e.id;
