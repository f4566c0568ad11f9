// name: read_labels
// Every document, with the collections and tags that it has by its entry or by hand.
MATCH (d:Document {workspace: $workspace})
WHERE d.position > '' AND d.topic <> 'source.deleted'
RETURN d.id AS id, d.paper_id AS paper_id, coalesce(d.all_collections, []) AS collections,
       coalesce(d.all_tags, []) AS tags
ORDER BY d.workspace, d.position;
