// name: sources_being_erased
// With the papers that they speak for. Their nodes and edges are hidden until they are gone.
MATCH (j:Job {workspace: $workspace})
WHERE j.status IN ['queued', 'processing', 'failed'] AND j.topic = 'source.deleted'
OPTIONAL MATCH (p:Item {workspace: $workspace, id: j.paper_id}) WHERE p.document_ids[0] = j.id
RETURN collect(j.id) + collect(p.id) AS ids;

// name: read_labels
// Every document, with the collections and tags that it has by its entry or by hand.
MATCH (d:Document {workspace: $workspace})
WHERE d.position > '' AND d.topic <> 'source.deleted'
RETURN d.id AS id, d.paper_id AS paper_id, coalesce(d.all_collections, []) AS collections,
       coalesce(d.all_tags, []) AS tags
ORDER BY d.workspace, d.position;
