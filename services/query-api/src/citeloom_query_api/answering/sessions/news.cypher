// name: arrivals
// The documents added since a time, the newest first, with those of some entities and papers that each names or cites.
MATCH (d:Document {workspace: $workspace})
WHERE d.position IS NOT NULL AND d.created_at > datetime($since) AND d.topic <> 'source.deleted' AND d.chunks > 0
WITH d ORDER BY d.position DESC LIMIT $limit
RETURN d.id AS document_id, d.paper_id AS paper_id, coalesce(d.title, d.filename) AS title,
       toString(d.created_at) AS added_at, COLLECT {
    UNWIND $ids AS id
    MATCH (:Item {workspace: $workspace, id: id})<-[:REFERS_TO]-({source_id: d.id})
    RETURN DISTINCT id
} AS concern_ids;
