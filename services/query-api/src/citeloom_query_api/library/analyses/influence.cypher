// name: citation_graph
// Each library paper, with the works that it cites.
MATCH (p:Paper {workspace: $workspace, in_library: true})
WHERE p.id IS NOT NULL AND NOT coalesce(p.document_ids[0], '') IN $hidden
RETURN p.id AS id, [(p)-[:CITES]->(cited) WHERE cited.in_library OR $with_stubs | cited.id] AS cited_ids
ORDER BY id;

// name: name_papers
// The titles of some papers, in the order given.
UNWIND $ids AS id
MATCH (p:Item {workspace: $workspace, id: id})
RETURN p {.id, .title, .year, .in_library} AS paper;

// name: wanted_papers
// The works that the library cites most and lacks. Those that it builds on or uses break ties.
MATCH (p:Paper {workspace: $workspace, in_library: false})
WHERE p.id IS NOT NULL AND COUNT { (p)<-[:CITES]-() } >= $min_citations
MATCH (p)<-[edge:CITES]-(citer)
WHERE NOT citer.document_ids[0] IN $hidden
WITH p, edge, citer ORDER BY citer.id
WITH p, collect(citer.id) AS cited_by, count(CASE WHEN edge.intent <> 'background' THEN 1 END) AS relied_on
WHERE size(cited_by) >= $min_citations
RETURN p {.id, .title, .year, .authors, .venue, .doi, .arxiv_id, .in_library, cited_by: cited_by, relied_on: relied_on} AS paper
ORDER BY size(cited_by) DESC, relied_on DESC, p.id;

// name: citation_map
// A page of the library's papers, each with those of the library that it cites, and why.
MATCH (p:Paper {workspace: $workspace, in_library: true})
WHERE p.id > $after[0] AND NOT coalesce(p.document_ids[0], '') IN $hidden
WITH p ORDER BY p.id LIMIT $limit
RETURN p {.id, .title, .year, .in_library} AS paper, [p.id] AS sort_key,
       [(p)-[edge:CITES]->(cited) WHERE cited.in_library AND NOT cited.id IN $hidden |
        {paper_id: cited.id, intent: edge.intent}] AS cites;
