// name: read_document
// A document that is being erased is gone, as far as any reader can tell.
MATCH (d:Item {workspace: $workspace, id: $id})
WHERE d.filename IS NOT NULL AND d.topic <> 'source.deleted'
RETURN properties(d) AS document;

// name: list_documents
// In the order of upload.
MATCH (d:Document {workspace: $workspace})
WHERE d.position > $after[0] AND d.topic <> 'source.deleted' AND ($status IS NULL OR d.status = $status)
RETURN properties(d) AS document, [d.position] AS sort_key
ORDER BY d.workspace, d.position LIMIT $limit;

// name: describe_document
MATCH (d:Item {workspace: $workspace, id: $id})
SET d:Document, d += $properties, d.created_at = coalesce(d.created_at, datetime({timezone: 'Z'}));
