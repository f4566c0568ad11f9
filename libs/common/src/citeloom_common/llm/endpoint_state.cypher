// name: read_endpoint_note
MATCH (n:Item {workspace: $workspace, id: $id})
RETURN n.note AS note;

// name: lock_endpoint_note
// The SET takes the lock before the note is read.
MERGE (n:Item {workspace: $workspace, id: $id})
ON CREATE SET n:EndpointNote, n.note = '{}'
SET n.locked_at = timestamp()
WITH n
RETURN n.note AS note;

// name: write_endpoint_note
MATCH (n:Item {workspace: $workspace, id: $id})
SET n.note = $note;
