// name: create_scratch
// Its `expires_at` hides it from every caller.
CREATE (:Workspace {name: $workspace, created_at: datetime({timezone: 'Z'}), generation: 0, erasing: false,
                    expires_at: timestamp() + $lifetime_ms});

// name: list_abandoned
MATCH (w:Workspace)
WHERE w.expires_at < timestamp()
RETURN w.name AS name;
