// name: list_users
// The backtick is the character after the underscore, so this is a range of the id index.
MATCH (owner:Item {workspace: $workspace})
WHERE owner.id > $after[0] AND owner.id > 'memory_' AND owner.id < 'memory`' AND NOT owner.erasing
RETURN owner.user_id AS user_id, toString(owner.created_at) AS created_at, [owner.id] AS sort_key
ORDER BY owner.workspace, owner.id LIMIT $limit;

// name: mark_erasing
// A user may have sessions and no memory, so the node is made if it is absent.
MERGE (owner:Item {workspace: $workspace, id: $id})
SET owner:MemoryOwner, owner.erasing = true, owner.user_id = null;

// name: fact_ids
// A page of all of one user's, whenever they were true or known.
MATCH (f:Item {workspace: $workspace})
WHERE f.id STARTS WITH $prefix AND f.id > $after
RETURN f.id AS id
ORDER BY f.workspace, f.id LIMIT $limit;
