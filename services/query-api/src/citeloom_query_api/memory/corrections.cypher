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
// With those of the same value that no other fact uses, such as its own ending or a document that it outranks.
// Each of them would otherwise become the same fact again.
MATCH (f:Item {workspace: $workspace, id: $id})
WITH f, [(f)-[edge:RESTED_ON]->(a) WHERE edge.until IS NULL | a] AS own
WITH f, own, [a IN own | a.value_id] AS value_ids, COLLECT {
    MATCH (other:Fact {workspace: $workspace, slot: f.slot})-[:HAS_VERSION]->(v)
    WHERE other <> f AND v.expired_at IS NULL AND v.ending = 'ended'
    RETURN v.cause_id
} AS cause_ids
RETURN [a IN own | a.id] + COLLECT {
    MATCH (a:Assertion {workspace: $workspace, slot: f.slot})
    WHERE a.value_id IN value_ids AND NOT a.id IN cause_ids
      AND NOT EXISTS { MATCH (a)<-[edge:RESTED_ON]-() WHERE edge.until IS NULL }
    RETURN a.id
} AS ids;

// name: delete_facts
UNWIND $ids AS id
MATCH (f:Item {workspace: $workspace, id: id})
FOREACH (v IN [(f)-[:HAS_VERSION]->(v) | v] | DETACH DELETE v)
DETACH DELETE f;

// name: read_statements
UNWIND $ids AS id
MATCH (a:Item {workspace: $workspace, id: id}) WHERE a.is_deleted IS NULL
RETURN id, a.assertion_json AS assertion_json;

// name: forget_assertions
// Each one's source notes its id and its statement's key, so that reading the source again does not bring it back.
// The versions that have its words go. Returns the keys of all that must be derived again.
UNWIND $rows AS row
MATCH (teller)-[:ASSERTS]->(a:Item {workspace: $workspace, id: row.id})
CALL (teller, row) { SET teller.forgotten_ids = coalesce(teller.forgotten_ids, []) + [row.id, row.key] }
SET a.is_deleted = true
WITH a, [(a)<-[:RESTED_ON]-()-[:HAS_VERSION]->(v) WHERE v.lead_id = a.id | v] AS versions
WITH versions, [(a)-[edge:RESTED_ON|REFERS_TO]-() | edge] AS edges,
     a.dirty_keys + coalesce(a.derived_keys, []) + [(a)-[:REFERS_TO]->(entity) | entity.dirty_key]
     + [v IN versions | v.dirty_keys[0]] AS keys
WITH collect(versions) AS versions, collect(edges) AS edges, collect(keys) AS keys
FOREACH (some IN edges | FOREACH (edge IN some | DELETE edge))
FOREACH (some IN versions | FOREACH (v IN some | DETACH DELETE v))
RETURN reduce(all = [], some IN keys | all + some) AS keys;
