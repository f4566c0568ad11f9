// name: read_summary
MATCH (s:Item {workspace: $workspace, id: $id})
RETURN s.summary_json AS summary_json, s.signature AS signature;

// name: write_summary
// Only DRAWS_ON is replaced. Its other edges are written by the caller, and stay.
MERGE (s:Item {workspace: $workspace, id: $id})
SET s:Summary:Memory, s += $properties
FOREACH (old IN [(s)-[old:DRAWS_ON]->() | old] | DELETE old);

// name: delete_summaries
UNWIND $ids AS id
MATCH (s:Item {workspace: $workspace, id: id})
DETACH DELETE s
RETURN count(*) AS deleted;

// name: read_texts
// The start of each episode or chunk. An assistant's words, a system prompt and a quoted transcript are no evidence.
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
WHERE t.text IS NOT NULL AND NOT coalesce(t.role, '') IN ['assistant', 'system']
  AND NOT coalesce(t.skipped, '') IN ['recalled', 'transcript']
OPTIONAL MATCH (d)-[:HAS_CHUNK]->(t)
WITH t, d WHERE coalesce(d.topic, '') <> 'source.deleted'
RETURN collect({
    text: left(t.text, $characters), source_id: coalesce(d.id, t.id), episode_id: t.episode_id, speaker: t.speaker,
    document_id: d.id, title: coalesce(t.title, d.title, d.filename), page: t.page, year: d.year, said_at: t.written_at,
    outdated: [(t)-[edge:OUTDATED_BY]->() | [edge.start, edge.end]]
}) AS texts;
