// name: changed_documents
// Those changed since $since, with the server's time.
WITH timestamp() AS now
RETURN now, COLLECT {
    MATCH (d:Document {workspace: $workspace})
    WHERE d.changed_at >= coalesce($since, now) - $overlap_ms AND d.topic <> 'source.deleted'
    RETURN properties(d) ORDER BY d.changed_at
} AS documents;

// name: read_followed
// A document that is being erased is left out.
UNWIND $ids AS id
MATCH (d:Item {workspace: $workspace, id: id})
WHERE d.filename IS NOT NULL AND d.topic <> 'source.deleted'
RETURN id, properties(d) AS document;

// name: find_valid_keys
MATCH (k:ApiKey)
WHERE k.hash IS NOT NULL AND k.id IN $ids AND k.revoked_at IS NULL
RETURN k.id AS id;
