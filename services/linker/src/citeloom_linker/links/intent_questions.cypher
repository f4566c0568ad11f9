// name: read_unsure
// A source's doubtful citing sentences, for the works whose intent neither the graph nor another sentence gives.
MATCH (:Item {workspace: $workspace, id: $source_id})-[:HAS_HEADER]->(h)-[:REFERS_TO]->(p)
MATCH (h)-[:HAS_REFERENCE]->(r)-[:REFERS_TO]->(cited)<-[edge:CITES]-(p)
WHERE edge.intent = 'background' OR edge.decided_by = 'model'
CALL (r) {
    MATCH (r)-[:HAS_CITATION]->(c)
    WHERE c.intent_confidence < $sure_from
    RETURN c ORDER BY c.start LIMIT $per_reference
}
RETURN p.id AS paper_id, c.id AS id, c.text AS sentence, c.marker AS marker, c.section AS section
ORDER BY cited.in_library DESC, c.start, c.id LIMIT $limit;
