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
