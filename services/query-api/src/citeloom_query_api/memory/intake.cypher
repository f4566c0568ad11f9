// name: find_episodes
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
RETURN e {.*, text: coalesce(e.original_text, e.text)} AS episode;

// name: add_episodes
UNWIND $rows AS row
CREATE (e:Item:Episode:Memory {workspace: $workspace, job_id: $job_id, created_at: datetime({timezone: 'Z'})})
SET e += row;

// name: pin_episode
MATCH (e:Item {workspace: $workspace, id: $id})
SET e.pinned = $pinned;
