// name: create_key
CREATE (k:ApiKey {hash: $hash, created_at: datetime({timezone: 'Z'})})
SET k += $properties
RETURN k {.id, .name, .scope, .access, created_at: toString(k.created_at)} AS key;

// name: find_key
MATCH (k:ApiKey {hash: $hash})
WHERE k.revoked_at IS NULL
RETURN k {.id, .name, .scope, .access, created_at: toString(k.created_at)} AS key;

// name: list_keys
MATCH (k:ApiKey)
WHERE k.hash IS NOT NULL
RETURN k {.id, .name, .scope, .access, created_at: toString(k.created_at), revoked_at: toString(k.revoked_at)} AS key
ORDER BY k.created_at;

// name: revoke_key
MATCH (k:ApiKey)
WHERE k.hash IS NOT NULL AND k.id = $id
SET k.revoked_at = coalesce(k.revoked_at, datetime({timezone: 'Z'}))
RETURN k.id AS id;
