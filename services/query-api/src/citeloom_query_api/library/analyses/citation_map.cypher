// name: citation_map
// A page of the library's papers, each with those of the library that it cites, and why.
MATCH (p:Paper {workspace: $workspace, in_library: true})
WHERE p.id > $after[0] AND NOT coalesce(p.document_ids[0], '') IN $hidden
WITH p ORDER BY p.id LIMIT $limit
RETURN p {.id, .title, .year, .in_library} AS paper, [p.id] AS sort_key,
       [(p)-[edge:CITES]->(cited) WHERE cited.in_library AND NOT cited.id IN $hidden |
        {paper_id: cited.id, intent: edge.intent}] AS cites;
