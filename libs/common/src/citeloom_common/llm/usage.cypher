// name: add_usage
// The first SET takes the lock before the counts are read.
MERGE (u:Item {workspace: $workspace, id: $id})
ON CREATE SET u:Usage, u.payer_id = $payer_id, u.calls = 0, u.input_tokens = 0, u.output_tokens = 0
SET u.stage = $stage, u.model = $model
SET u.calls = u.calls + 1, u.input_tokens = u.input_tokens + $input, u.output_tokens = u.output_tokens + $output;

// name: read_usage
OPTIONAL MATCH (cap:Item {workspace: $workspace, id: 'usage_cap'})
RETURN cap.tokens AS cap, COLLECT {
    MATCH (u:Item {workspace: $workspace})
    WHERE u.id STARTS WITH 'usage_stage_'
    RETURN u {.stage, .model, .calls, .input_tokens, .output_tokens} ORDER BY u.stage, u.model
} AS stages;

// name: list_source_usage
// A source that is no document has its owner's key in its id. With $owners, only theirs are given.
// The backtick is the character after the underscore, so this is a range of the id index.
MATCH (u:Item {workspace: $workspace})
WHERE u.id > $after[0] AND u.id > 'usage_source_' AND u.id < 'usage_source`'
  AND ($owners IS NULL OR u.payer_id STARTS WITH 'doc_' OR split(u.payer_id, '_')[1] IN $owners)
RETURN u.payer_id AS source_id, u.stage AS stage, u.model AS model, u.calls AS calls,
       u.input_tokens AS input_tokens, u.output_tokens AS output_tokens, [u.id] AS sort_key
ORDER BY u.workspace, u.id LIMIT $limit;

// name: set_token_cap
MATCH (w:Workspace {name: $workspace})
SET w.name = w.name
WITH w WHERE NOT w.erasing
MERGE (cap:Item {workspace: $workspace, id: 'usage_cap'})
SET cap:Usage, cap.tokens = $cap;
