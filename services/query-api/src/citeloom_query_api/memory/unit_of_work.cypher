// name: open_owner
// Makes the user's node if it is absent, and takes its lock.
MERGE (owner:Item {workspace: $workspace, id: $id})
ON CREATE SET owner:MemoryOwner, owner.erasing = false, owner.generation = $generation,
              owner.created_at = datetime({timezone: 'Z'})
SET owner.user_id = $user_id
RETURN owner.erasing AS erasing;

// name: read_jobs
UNWIND $ids AS id
MATCH (job:Item {workspace: $workspace, id: id})
RETURN properties(job) AS job;
