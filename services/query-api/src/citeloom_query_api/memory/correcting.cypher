// name: read_fact
// Its current version, the assertions that it rests on, and the one that ended it.
MATCH (f:Item {workspace: $workspace, id: $id})-[:HAS_VERSION]->(v)
WHERE v.expired_at IS NULL
OPTIONAL MATCH (cause:Item {workspace: $workspace, id: v.cause_id})
RETURN v {.text, .object, .valid_at, .invalid_at, .ending} AS version, cause {.id, .value_id, .assertion_json, .correction_json} AS cause,
       [(f)-[edge:RESTED_ON]->(a) WHERE edge.until IS NULL AND edge.part <> 'echo' | a {.id, .source_id, .correction_json}] AS assertions;

// name: correct_assertions
UNWIND $rows AS row
MATCH (a:Item {workspace: $workspace, id: row.id})
SET a.correction_json = row.correction_json;

// name: pin_fact
MATCH (f:Item {workspace: $workspace, id: $id})
SET f.pinned = $pinned;

// name: assertions_of_fact
MATCH (f:Item {workspace: $workspace, id: $id})
RETURN [(f)-[edge:RESTED_ON]->(a) WHERE edge.until IS NULL | a.id] AS ids;

// name: delete_facts
UNWIND $ids AS id
MATCH (f:Item {workspace: $workspace, id: id})
FOREACH (v IN [(f)-[:HAS_VERSION]->(v) | v] | DETACH DELETE v)
DETACH DELETE f;

// name: forget_assertions
// Each one's source notes its id, so that reading the source again does not bring it back. The versions that have its
// words go with it. Returns the keys of all that must be derived again.
UNWIND $ids AS id
MATCH (teller)-[:ASSERTS]->(a:Item {workspace: $workspace, id: id})
SET teller.forgotten_ids = coalesce(teller.forgotten_ids, []) + id
WITH a, teller, [(a)<-[:RESTED_ON]-()-[:HAS_VERSION]->(v) WHERE v.lead_id = a.id | v] AS versions
WITH a, versions, coalesce(a.derived_keys, []) + [(a)-[:REFERS_TO]->(thing) | thing.dirty_key]
                  + [v IN versions | v.dirty_keys[0]]
                  + CASE WHEN teller.has_fact_vectors THEN a.dirty_keys ELSE [] END AS keys
WITH collect(versions + a) AS doomed, collect(keys) AS keys
FOREACH (nodes IN doomed | FOREACH (n IN nodes | DETACH DELETE n))
RETURN reduce(all = [], some IN keys | all + some) AS keys;
