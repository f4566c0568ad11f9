// name: lineage_step
// One generation: the methods that these extend, or with $down those that extend them, and the words that show it.
UNWIND $ids AS id
MATCH (from:Item {workspace: $workspace, id: id})-[edge:EXTENDS]-(to)
WHERE (endNode(edge) = from) = $down
MATCH (paper:Item {workspace: $workspace, id: edge.paper_id})
WHERE NOT EXISTS { (:Item {workspace: $workspace, id: paper.document_ids[0], topic: 'source.deleted'}) }
WITH to, edge, paper, startNode(edge) AS child, endNode(edge) AS parent
RETURN to.id AS id, child {.id, .name} AS child, parent {.id, .name} AS parent,
       paper.id AS paper_id, paper.document_ids[0] AS document_id, edge.page AS page, edge.quote AS quote
ORDER BY paper.first_date, child.name, parent.name, paper_id;
