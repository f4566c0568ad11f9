// name: read_judged_same
// The pairs of entity keys that a model has taken for one entity, each with the keys of its names.
MATCH (v:Verdict {workspace: $workspace, kind: $kind, answer: 'same'})
RETURN v.first_key AS first_key, v.first_names AS first_names, v.second_key AS second_key, v.second_names AS second_names;

// name: read_name_evidence
// For each name: whether a paper offers it as new, and the sources that have results for it.
UNWIND $keys AS key
MATCH (m:Mention {workspace: $workspace, name_key: key})
RETURN key, count(m.owner_key) > 0 AS is_owned,
       collect(CASE WHEN EXISTS { (m)<-[:OF_METHOD|ON_DATASET]-() } THEN m.source_id END) AS measured_in;

// name: read_aliases
// The names of all mentions that share an entity with these.
UNWIND $keys AS key
MATCH (:Mention {workspace: $workspace, name_key: key})-[:REFERS_TO]->(e)
WITH DISTINCT e
MATCH (e)<-[:REFERS_TO]-(m)
RETURN DISTINCT m.name_key AS key;
