// name: record_embeddings
// Notes which names have a vector and what it is near. A hit whose name is gone is dropped.
UNWIND $rows AS row
MATCH (t:Item {workspace: $workspace, id: row.id})
SET t.has_vector = row.has_vector
FOREACH (old IN [(t)-[old:MEANS_NEARLY]-() WHERE NOT row.has_vector | old] | DELETE old)
WITH t, row
UNWIND row.near AS near
MATCH (other:Item {workspace: $workspace, id: near[0]})
MERGE (t)-[edge:MEANS_NEARLY]-(other)
SET edge.nearness = near[1];
