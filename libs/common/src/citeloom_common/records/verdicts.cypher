// name: reserve
// Two sources may come to one question at once. It is left to the first for as long as that job is unfinished.
// Returns those that this source is to ask.
UNWIND $ids AS id
MERGE (v:Item {workspace: $workspace, id: id})
SET v:Verdict, v.kind = $kind
WITH v WHERE v.answer IS NULL
OPTIONAL MATCH (asker:Item {workspace: $workspace, id: v.asked_by})
WITH v, asker WHERE v.asked_by = $source_id OR NOT coalesce(asker.open, false)
SET v.asked_by = $source_id
RETURN v.id AS id;

// name: record
// One whose sources were erased while the model answered is gone, and stays so.
UNWIND $verdicts AS verdict
MATCH (v:Item {workspace: $workspace, id: verdict.id})
SET v += verdict, v.asked_by = null;

// name: read
UNWIND $ids AS id
MATCH (v:Item {workspace: $workspace, id: id})
WHERE v.answer IS NOT NULL
RETURN id, v.answer AS answer, v.origin AS origin;
