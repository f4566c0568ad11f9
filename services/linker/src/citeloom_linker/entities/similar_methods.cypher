// name: read_candidates
// The proposed methods that share enough terms with each of these, and are not of its family, lineage or paper.
UNWIND $ids AS id
MATCH (method:Item {workspace: $workspace, id: id})
WITH method, method.terms AS terms WHERE terms IS NOT NULL
MATCH (other:Method {workspace: $workspace})
WHERE other.paper_id IS NOT NULL AND size([term IN other.terms WHERE term IN terms]) >= $min_shared
WITH method, other
WHERE other.paper_id <> method.paper_id AND other.family_key <> method.family_key
  AND NOT other.family_key IN coalesce(method.parent_keys, []) AND NOT method.family_key IN coalesce(other.parent_keys, [])
WITH method, collect(other {.id, .terms_json}) AS others
RETURN method {.id, .terms_json} AS method, others;

// name: replace_similar_methods
// The edge has no direction of its own, and runs from the lower id.
CALL () {
    UNWIND $ids AS id
    MATCH (:Item {workspace: $workspace, id: id})-[old:SIMILAR_TO]-()
    WITH DISTINCT old
    DELETE old
}
UNWIND $edges AS edge
MATCH (start:Item {workspace: $workspace, id: edge.start})
MATCH (end:Item {workspace: $workspace, id: edge.end})
CREATE (start)-[:SIMILAR_TO {score: edge.score, terms: edge.terms}]->(end);
