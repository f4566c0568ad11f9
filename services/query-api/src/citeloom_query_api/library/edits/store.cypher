// name: save_edit
CREATE (e:Item:Edit {workspace: $workspace, id: $id, scope: $scope, change_json: $change_json,
                     request_json: $request_json, dirty_keys: $dirty_keys, created_at: datetime({timezone: 'Z'})})
RETURN e {.id, .scope, .request_json, created_at: toString(e.created_at)} AS edit;

// name: list_edits
// An id holds the time of the edit, so this is oldest first.
MATCH (e:Item {workspace: $workspace})
WHERE e.id STARTS WITH 'edit_' AND e.id > $after[0] AND NOT e.scope IN $hidden
RETURN e {.id, .scope, .request_json, created_at: toString(e.created_at)} AS edit, [e.id] AS sort_key
ORDER BY e.id LIMIT $limit;

// name: delete_edit
// Returns the keys that it marked, and the names that have joined its entities since.
MATCH (e:Item {workspace: $workspace, id: $id})
WHERE e:Edit AND e.id STARTS WITH 'edit_'
WITH e, e.scope AS scope, e.change_json AS change_json, e.dirty_keys + COLLECT {
    UNWIND [key IN e.dirty_keys WHERE key STARTS WITH 'name:' | substring(key, 5)] AS key
    MATCH (:Mention {workspace: $workspace, name_key: key})-[:REFERS_TO]->(entity)
    WITH DISTINCT entity
    MATCH (entity)<-[:REFERS_TO]-(m)
    RETURN DISTINCT 'name:' + m.name_key
} AS dirty_keys
DELETE e
RETURN scope, change_json, dirty_keys;
