// name: count_nodes
MATCH (n:Item {workspace: $workspace})
WHERE n.id IS NOT NULL
RETURN count(*) AS nodes;

// name: lock_workspace
// The locks are taken in the order in which writers take them: the workspace, jobs, and then owners.
MATCH (w:Workspace {name: $workspace})
SET w.name = w.name
WITH w WHERE NOT w.erasing AND w.expires_at IS NULL
RETURN w.name AS name;

// name: lock_jobs
// Closed jobs too, since they can be queued again. Two seeks, as a scan can miss an entry that moves.
UNWIND [true, false] AS open
MATCH (j:Job {workspace: $workspace, open: open})
SET j.id = j.id
RETURN collect(j.id) AS ids;

// name: lock_owners
CALL () {
    MATCH (owner:Item {workspace: $workspace}) WHERE owner.id STARTS WITH 'memory_' RETURN owner
    UNION ALL
    MATCH (owner:Item {workspace: $workspace, id: 'lock_library'}) RETURN owner
}
SET owner.id = owner.id;
