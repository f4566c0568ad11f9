// name: mentions_of_this_run
MATCH (m:Evidence {workspace: $workspace, source_id: $source_id})
WHERE m.name_key IS NOT NULL AND m.run = $run AND m.kind IN $kinds
RETURN m.id AS id, m.name_key AS name_key, m.expansion_key AS expansion_key, m.dirty_keys AS dirty_keys, m.origin AS origin
ORDER BY id;

// name: clear_roles
// Those that an earlier run gave, on mentions that this run keeps.
MATCH (m:Evidence {workspace: $workspace, source_id: $source_id})
WHERE m.roles IS NOT NULL AND NOT m.id IN $kept
REMOVE m.roles, m.task_of, m.rank;

// name: write_named
// Gives a mention its kind and its roles in the paper, and makes it if no finder of names did.
UNWIND $rows AS row
MERGE (m:Item {workspace: $workspace, id: row.properties.id})
SET m:Mention:Evidence, m += row.properties;

// name: write_results
// A result points at its source's own mentions, and so at whatever entities those come to refer to.
MATCH (d:Item {workspace: $workspace, id: $source_id})
UNWIND $rows AS row
MERGE (r:Item {workspace: $workspace, id: row.properties.id})
SET r:Result:Evidence, r = row.properties, r.workspace = $workspace
MERGE (d)-[:REPORTS]->(r)
FOREACH (old IN [(r)-[e:OF_METHOD|ON_DATASET|MEASURED_BY]->() | e] | DELETE old)
WITH r, row
MATCH (method:Item {workspace: $workspace, id: row.method})
OPTIONAL MATCH (dataset:Item {workspace: $workspace, id: row.dataset})
OPTIONAL MATCH (metric:Item {workspace: $workspace, id: row.metric})
CREATE (r)-[:OF_METHOD]->(method)
FOREACH (found IN [each IN [dataset] WHERE each IS NOT NULL] | CREATE (r)-[:ON_DATASET]->(found))
FOREACH (found IN [each IN [metric] WHERE each IS NOT NULL] | CREATE (r)-[:MEASURED_BY]->(found));
