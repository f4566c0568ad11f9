// name: datasets_of_method
// The families of data sets on which any paper has a result of a method, in any of its sizes. The most shared come first.
MATCH (:Entity {workspace: $workspace, family_key: $family_key})<-[:REFERS_TO]-()<-[:OF_METHOD]-(r {held: false})
WHERE NOT r.source_id IN $hidden
MATCH (r)-[:ON_DATASET]->()-[:REFERS_TO]->(e)
WITH e, collect(DISTINCT r.source_id) AS source_ids, count(r) AS results
ORDER BY size(source_ids) DESC, results DESC, e.id
RETURN e {.id, .name, .type, .kind, .family_key} AS entity;
