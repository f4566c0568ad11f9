// name: lock_owner
// One writer at a time changes a user's memory. The lock ends with its transaction.
MATCH (owner:Item {workspace: $workspace, id: $id})
SET owner.id = owner.id
RETURN owner.erasing AS erasing;

// name: read_batch
// Those of a job's episodes that have not been erased or replaced since.
MATCH (job:Item {workspace: $workspace, id: $source_id})
UNWIND job.episode_ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
WHERE e.job_id = $source_id
RETURN e {.id, .user_id, .session_id, .kind, .role, .speaker, .title, .text, .written_at, .generation,
          .original_text, is_read_by_model: e.model_facts_dropped IS NOT NULL} AS episode;

// name: find_in_batch
// One of a job's episodes, unless it has been erased or replaced since.
MATCH (e:Item {workspace: $workspace, id: $id})
WHERE e.job_id = $source_id
RETURN e.id AS id;

// name: find_erased
UNWIND $ids AS id
WITH id WHERE NOT EXISTS { (:Item {workspace: $workspace, id: id}) }
RETURN id;

// name: read_owner
MATCH (owner:Item {workspace: $workspace, id: $id})
RETURN owner.erasing AS erasing, owner.generation AS generation;

// name: describe_job
// With the user's key, so that it is erased with the rest.
MATCH (job:Item {workspace: $workspace, id: $id})
SET job:Memory, job += $properties;
