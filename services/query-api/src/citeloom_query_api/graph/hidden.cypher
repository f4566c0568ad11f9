// name: sources_being_erased
// Their nodes are hidden until they are gone.
MATCH (j:Job {workspace: $workspace})
WHERE j.status IN ['queued', 'processing', 'failed'] AND j.topic = 'source.deleted'
RETURN collect(j.id) AS ids;
