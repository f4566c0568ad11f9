// name: read_workspace
// A scratch workspace, which expires, is as good as gone to a caller.
MATCH (w:Workspace {name: $workspace})
RETURN w.name AS name, toString(w.created_at) AS created_at, w.erasing OR w.expires_at IS NOT NULL AS erasing,
       w.is_gold IS NOT NULL AS is_gold;

// name: list_workspaces
// Those that a key with this $scope may see.
MATCH (w:Workspace)
WHERE w.name > $after[0] AND NOT w.erasing AND w.expires_at IS NULL AND $scope IN ['*', w.name]
RETURN w.name AS name, toString(w.created_at) AS created_at, w.is_gold IS NOT NULL AS is_gold, [w.name] AS sort_key
ORDER BY w.name LIMIT $limit;

// name: create_workspace
MERGE (w:Workspace {name: $workspace})
ON CREATE SET w.created_at = datetime({timezone: 'Z'}), w.generation = 0, w.erasing = false
RETURN w.name AS name, toString(w.created_at) AS created_at, w.erasing OR w.expires_at IS NOT NULL AS erasing;

// name: mark_erasing
MATCH (w:Workspace {name: $workspace})
SET w.erasing = true;
