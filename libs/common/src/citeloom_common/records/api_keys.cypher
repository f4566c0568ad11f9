// name: create_key
CREATE (k:ApiKey {hash: $hash, created_at: datetime({timezone: 'Z'})})
SET k += $properties
RETURN k {.id, .name, .scope, .access, .user_id, .requests_per_minute, all_users: coalesce(k.all_users, true),
          created_at: toString(k.created_at)} AS key;

// name: find_key
// A key with no `all_users` was made when every key reached all users, and keeps that.
MATCH (k:ApiKey {hash: $hash})
WHERE k.revoked_at IS NULL
RETURN k {.id, .name, .scope, .access, .user_id, .requests_per_minute, all_users: coalesce(k.all_users, true),
          created_at: toString(k.created_at)} AS key;

// name: list_keys
MATCH (k:ApiKey)
WHERE k.hash IS NOT NULL
RETURN k {.id, .name, .scope, .access, .user_id, .requests_per_minute, all_users: coalesce(k.all_users, true),
          created_at: toString(k.created_at), revoked_at: toString(k.revoked_at)} AS key
ORDER BY k.created_at;

// name: limit_key
// With null, the key has no limit of its own, and follows the server's setting.
MATCH (k:ApiKey)
WHERE k.hash IS NOT NULL AND k.id = $id
SET k.requests_per_minute = $limit
RETURN k.id AS id;

// name: revoke_key
// The user's id goes, so that nothing need name a user who has been erased.
MATCH (k:ApiKey)
WHERE k.hash IS NOT NULL AND k.id = $id
SET k.revoked_at = coalesce(k.revoked_at, datetime({timezone: 'Z'})), k.user_id = null
RETURN k.id AS id;
