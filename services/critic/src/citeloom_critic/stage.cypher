// name: read_evidence
// The ids alone, so that the items can be read in batches. The header of a PDF with no title has no span to check.
MATCH (e:Evidence {workspace: $workspace, source_id: $source_id})
WHERE NOT (e:Header AND e.start IS NULL)
RETURN e.id AS id;

// name: read_spans
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
RETURN id, coalesce(e.quote, e.text) AS quote, e.page AS page, e.start AS start, e.end AS end,
       [name IN [e.name, e.expansion, e.written] WHERE name IS NOT NULL] AS names, e.unsupported AS unsupported,
       [(c)-[r:HAS_MENTION]->(e) | [r.start, r.end, c.start, c.end]] AS places;

// name: record_verdicts
// A null reason clears an earlier verdict.
UNWIND $verdicts AS verdict
MATCH (e:Item {workspace: $workspace, id: verdict.id})
SET e.unsupported = verdict.reason;

// name: end_follow_up
// Such a job has no source to report on, so nothing is kept of it.
MATCH (j:Item {workspace: $workspace, id: $source_id})
DELETE j;
