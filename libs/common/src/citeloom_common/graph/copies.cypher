// name: keep_copy
// The SET takes each source's lock, so an erasure either is seen here or finds the edge.
MATCH (copy:Item {workspace: $workspace, id: $id})
CALL () {
    UNWIND $source_ids AS id
    MATCH (source:Item {workspace: $workspace, id: id})
    SET source.id = source.id
    WITH source WHERE coalesce(source.topic, '') <> 'source.deleted'
    RETURN collect(source) AS sources
}
WITH copy, sources, size(sources) = size($source_ids) AS kept
FOREACH (source IN CASE WHEN kept THEN sources ELSE [] END | MERGE (copy)-[:DRAWS_ON]->(source))
FOREACH (late IN CASE WHEN kept THEN [] ELSE [copy] END | DETACH DELETE late)
RETURN kept;
