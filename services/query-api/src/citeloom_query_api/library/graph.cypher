// name: list_nodes
// An id starts with its node's kind, so a kind is a range of the id index.
MATCH (n:Item {workspace: $workspace})
WHERE n.id > $after[0] AND n.id >= $first_id AND n.id < $last_id
  AND any(label IN labels(n) WHERE label IN $labels) AND NOT coalesce(n.source_id, n.id) IN $hidden
RETURN labels(n) AS labels, properties(n) AS properties, [n.id] AS sort_key
ORDER BY n.workspace, n.id LIMIT $limit;

// name: list_nodes_of_document
// Its evidence, and the entities that this refers to.
MATCH (e:Evidence {workspace: $workspace, source_id: $document_id})
UNWIND [e] + [(e)-[:REFERS_TO]->(entity) | entity] + [(d)-[:HAS_CHUNK]->(e) | d] AS n
WITH DISTINCT n
WHERE n.id > $after[0] AND any(label IN labels(n) WHERE label IN $labels)
RETURN labels(n) AS labels, properties(n) AS properties, [n.id] AS sort_key
ORDER BY n.id LIMIT $limit;

// name: read_node
MATCH (n:Item {workspace: $workspace, id: $id})
WHERE any(label IN labels(n) WHERE label IN $labels) AND NOT coalesce(n.source_id, n.id) IN $hidden
RETURN labels(n) AS labels, properties(n) AS properties;

// name: list_edges
// Two people have an edge for each paper that they share, so the paper is part of the order.
MATCH (a:Item {workspace: $workspace})
WHERE a.id >= $after[0] AND NOT coalesce(a.source_id, a.id) IN $hidden
MATCH (a)-[r]->(b)
WITH a, r, b, [a.id, type(r), b.id, coalesce(r.paper_id, '')] AS sort_key
WHERE sort_key > $after AND ($type IS NULL OR type(r) = $type)
  AND all(n IN [a, b] WHERE any(label IN labels(n) WHERE label IN $labels))
  AND NOT coalesce(b.source_id, b.id) IN $hidden AND NOT sort_key[3] IN $hidden
RETURN a.id AS source, type(r) AS type, b.id AS target, properties(r) AS properties, sort_key
ORDER BY a.workspace, a.id, type, target, sort_key[3] LIMIT $limit;

// name: list_edges_of_node
MATCH (n:Item {workspace: $workspace, id: $id})
MATCH (n)-[r]-(other)
WHERE ($type IS NULL OR type(r) = $type) AND NOT coalesce(other.source_id, other.id) IN $hidden
  AND any(label IN labels(other) WHERE label IN $labels)
WITH r, [startNode(r).id, type(r), endNode(r).id, coalesce(r.paper_id, '')] AS sort_key
WHERE sort_key > $after AND NOT sort_key[3] IN $hidden
RETURN sort_key[0] AS source, type(r) AS type, sort_key[2] AS target, properties(r) AS properties, sort_key
ORDER BY sort_key LIMIT $limit;
