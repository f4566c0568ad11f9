// name: read_evidence
// The ids alone, so that the items can be read in batches. The header of a PDF with no title has no span to check.
MATCH (e:Evidence {workspace: $workspace, source_id: $source_id})
WHERE NOT (e:Header AND e.start IS NULL)
RETURN collect(e.id) AS ids;

// name: read_spans
// As one row, since the driver spends more on each row than on its values.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
RETURN collect(e {
    .page, .start, .end, .unsupported, id: id, quote: coalesce(e.quote, e.text),
    names: [name IN [e.name, e.expansion, e.written] WHERE name IS NOT NULL],
    places: CASE WHEN e:Mention THEN [(c)-[r:HAS_MENTION]->(e) | [r.start, r.end, c.start, c.end]] ELSE [] END
}) AS items;

// name: record_verdicts
// A null reason clears an earlier verdict.
UNWIND $verdicts AS verdict
MATCH (e:Item {workspace: $workspace, id: verdict.id})
SET e.unsupported = verdict.reason;

// name: end_follow_up
// A follow-up job has no source to report on, so it is deleted when done.
MATCH (j:Item {workspace: $workspace, id: $source_id})
DELETE j;
