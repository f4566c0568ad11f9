// name: read_owner
// The summaries of each kind that the last cycle left, and whether an episode has been erased since.
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
RETURN owner {.erasures, .erasures_mended, .pattern_ids, .trait_ids} AS owner;

// name: read_fingerprints
MATCH (s:Summary {workspace: $workspace, user_key: $user, kind: $kind})
RETURN collect([s.id, s.stamp]) AS fingerprints;

// name: write_fingerprint
MATCH (s:Item {workspace: $workspace, id: $summary_id})
SET s.stamp = $fingerprint;
