// name: citations_of_paper
// The works that a paper cites, or with $down those that cite it. Each has its intent, and the words that cite it.
// The list keeps Neo4j from starting at the cited work, and reading every reference to it for each that cites it.
MATCH (p:Item {workspace: $workspace, id: $id})-[edge:CITES]-(other)
WHERE (endNode(edge) = p) = $down AND NOT coalesce(other.document_ids[0], '') IN $hidden
WITH other, edge, startNode(edge) AS citing, endNode(edge) AS cited
RETURN other.id AS id, other.in_library AS in_library, edge.intent AS intent, head(COLLECT {
    MATCH (:Item {workspace: $workspace, id: citing.header_id})-[:HAS_REFERENCE]->(entry)
    WHERE cited IN [(entry)-[:REFERS_TO]->(work) | work]
    OPTIONAL MATCH (entry)-[:HAS_CITATION]->(c)
    RETURN coalesce(c.id, entry.id) ORDER BY coalesce(c.intent = edge.intent, false) DESC, c.intent IS NULL, c.start
}) AS node_id
ORDER BY other.first_date, id;
