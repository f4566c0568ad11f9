// name: relate_papers
// What two papers have in common, and how each cites the other.
MATCH (a:Item {workspace: $workspace, id: $first}), (b:Item {workspace: $workspace, id: $second})
RETURN a {.id, .title, .year, .in_library} AS first, b {.id, .title, .year, .in_library} AS second,
       COLLECT {
           MATCH (a)-[edge:CITES]-(b)
           WITH edge, startNode(edge) AS citing, endNode(edge) AS cited
           RETURN edge {.intent, .decided_by, .basis, citing_id: citing.id, cited_id: cited.id, contexts: COLLECT {
               MATCH (:Item {workspace: $workspace, id: citing.header_id})-[:HAS_REFERENCE]->(entry)-[:REFERS_TO]->(cited)
               MATCH (entry)-[:HAS_CITATION]->(c)
               RETURN c {.text, .page, document_id: c.source_id} ORDER BY c.start
           }} ORDER BY citing.id
       } AS citations,
       COLLECT { MATCH (a)<-[:WROTE]-(e)-[:WROTE]->(b) RETURN e {.id, .name} ORDER BY e.name } AS shared_authors,
       COLLECT {
           MATCH (a)-[:INTRODUCES|EVALUATES_ON]->(e)<-[:INTRODUCES|EVALUATES_ON]-(b)
           WITH DISTINCT e RETURN e {.id, .name} ORDER BY e.name
       } AS shared_datasets,
       COLLECT {
           MATCH (a)-[:PROPOSES|USES]->(e:Method)<-[:PROPOSES|USES]-(b)
           WITH DISTINCT e RETURN e {.id, .name} ORDER BY e.name
       } AS shared_methods,
       COLLECT {
           MATCH (a)-[:PROPOSES]->(ours)-[edge:SIMILAR_TO]-(theirs)<-[:PROPOSES]-(b)
           RETURN edge {.score, .terms, first: ours {.id, .name}, second: theirs {.id, .name}} ORDER BY ours.id, theirs.id
       } AS look_alikes,
       COLLECT { MATCH (a)-[:CITES]->(p)<-[:CITES]-(b) RETURN p {.id, .title, .year, .in_library} ORDER BY p.id } AS shared_references,
       COLLECT { MATCH (a)<-[:CITES]-(p)-[:CITES]->(b) RETURN p {.id, .title, .year, .in_library} ORDER BY p.id } AS cited_together_by,
       [(a)-[:PROPOSES]->(e) | e.id] AS first_methods, [(b)-[:PROPOSES]->(e) | e.id] AS second_methods;

// name: citation_path
// A shortest chain of citations from one paper down to another.
MATCH (a:Item {workspace: $workspace, id: $first}), (b:Item {workspace: $workspace, id: $second})
MATCH path = shortestPath((a)-[:CITES*..6]->(b))
RETURN [p IN nodes(path) | p {.id, .title, .year, .in_library}] AS papers;
