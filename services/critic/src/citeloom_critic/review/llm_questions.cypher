// name: read_paper_id
// Only the version that represents a paper has its claims judged.
MATCH (:Item {workspace: $workspace, id: $source_id})-[:HAS_HEADER]->(h)-[:REFERS_TO]->(p)
WHERE p.header_id = h.id
RETURN p.id AS id;
