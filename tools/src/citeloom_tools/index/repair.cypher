// name: list_workspaces
MATCH (w:Workspace)
WHERE w.name IS NOT NULL AND NOT w.erasing
RETURN w.name AS name ORDER BY name;

// name: find_present
UNWIND $ids AS id
MATCH (n:Item {workspace: $workspace, id: id})
RETURN collect(id) AS ids;

// name: find_open_job
// An unfinished job whose id starts in one of these ways.
UNWIND $prefixes AS prefix
MATCH (j:Item {workspace: $workspace})
WHERE j.id STARTS WITH prefix AND j.open
RETURN j.id AS id LIMIT 1;
