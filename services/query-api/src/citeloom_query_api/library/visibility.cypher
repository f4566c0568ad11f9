// name: sources_being_erased
// With the papers that they speak for. Their nodes and edges are hidden until they are gone.
MATCH (j:Job {workspace: $workspace})
WHERE j.status IN ['queued', 'processing', 'failed'] AND j.topic = 'source.deleted'
OPTIONAL MATCH (p:Item {workspace: $workspace, id: j.paper_id}) WHERE p.document_ids[0] = j.id
RETURN collect(j.id) + collect(p.id) AS ids;
