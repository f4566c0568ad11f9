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

// name: read_statements
// What each episode asserts now. One that has been erased gives no row.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
RETURN id, [(e)-[:ASSERTS]->(a) WHERE a.is_deleted IS NULL | a {.id, .assertion_json, .correction_json}] AS assertions;

// name: record_indexed
// Notes which episodes have vectors that a later change must replace.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
SET e.has_fact_vectors = EXISTS { (e)-[:ASSERTS]->() }
RETURN collect(id) AS ids;
