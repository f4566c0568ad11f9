// name: read_dependents
// The dirty keys of each key's paper, and of the names that it owns or is cited beside.
UNWIND $keys AS key
CALL (key) {
    MATCH (p:Item {workspace: $workspace, id: 'paper_' + key}) RETURN p
    UNION MATCH (:Record {workspace: $workspace, own_key: key})-[:REFERS_TO]->(p) RETURN p
}
WITH DISTINCT p
WITH p, COLLECT { MATCH (r)-[:REFERS_TO]->(p) RETURN DISTINCT r.own_key } AS own_keys
CALL (p, own_keys) {
    RETURN 'sheets' AS kind, p.id AS key
    UNION
    UNWIND own_keys AS own_key
    MATCH (m:Mention {workspace: $workspace, cited_key: own_key})
    RETURN 'name' AS kind, m.name_key AS key
    UNION
    UNWIND own_keys AS own_key
    MATCH (m:Mention {workspace: $workspace, owner_key: own_key})
    RETURN 'name' AS kind, m.name_key AS key
}
RETURN DISTINCT kind, key;

// name: read_citers
// The dirty keys of the papers whose references have moved, of the names beside those, and of the citers' own names.
UNWIND $citing_keys AS citing_key
MATCH (:Record {workspace: $workspace, own_key: citing_key})-[:REFERS_TO]->(p {in_library: true})
RETURN 'sheets' AS kind, p.id AS key
UNION
UNWIND $moved_keys AS moved_key
MATCH (m:Mention {workspace: $workspace, cited_key: moved_key})
RETURN 'name' AS kind, m.name_key AS key
UNION
UNWIND $citing_keys + $moved_keys AS own_key
MATCH (m:Mention {workspace: $workspace, owner_key: own_key})
RETURN 'name' AS kind, m.name_key AS key;
