// name: read_names
// Each topic as its paired source words it, so that erasing that source erases the wording.
// An author that the source cites is not a topic.
UNWIND $candidates AS pair
MATCH (topic:Item {workspace: $workspace, id: pair[0]}) WHERE topic.archived_at IS NULL
MATCH (source:Item {workspace: $workspace, id: pair[1]})
WITH topic, source, coalesce(topic.given_name, head(
    [(source)<-[tag:TAGS]-(concept) WHERE concept.id = pair[0] | tag.phrase]
    + [(source)-[:HAS_CHUNK]->()<-[tag:TAGS]-(concept) WHERE concept.id = pair[0] | tag.phrase]
    + [(source)-[:MENTIONS|ABOUT]->(named) WHERE named.root_id = pair[0] | named.name]
), CASE WHEN topic:Entity THEN topic.name END) AS words
WHERE none(authors IN [(source)-[:HAS_HEADER]->()-[:HAS_REFERENCE]->(entry) | coalesce(entry.authors, [])]
           WHERE any(author IN authors WHERE author ENDS WITH words))
RETURN collect([topic.id, words, source.id]) AS names;

// name: read_openings
// Each document's abstract, or else its first prose.
UNWIND $ids AS id
MATCH (d:Item {workspace: $workspace, id: id})
WITH COLLECT {
    MATCH (d)-[:HAS_CHUNK]->(c) WHERE c.kind <> 'reference'
    WITH c, toLower(coalesce(c.heading, '')) = 'abstract' AS is_abstract
    RETURN [c.id, is_abstract] ORDER BY is_abstract DESC, c.kind <> 'paragraph', c.position LIMIT $chunks
} AS chunks
UNWIND [chunk IN chunks WHERE chunk[1] = chunks[0][1] | chunk[0]] AS chunk_id
RETURN collect(chunk_id) AS ids;

// name: read_summaries
UNWIND $ids AS id
MATCH (s:Item {workspace: $workspace, id: id})
RETURN s.summary_json AS summary_json, [(s)-[:DRAWS_ON]->(source) | source.id] AS source_ids;

// name: link_summary
// The parent becomes due, since its summary is made from this one.
MATCH (c:Item {workspace: $workspace, id: $id})
MATCH (s:Item {workspace: $workspace, id: $summary_id})
MERGE (s)-[:SUMMARISES]->(c)
SET c.drift = 0, c.is_due = false, c.is_summarised = true
FOREACH (parent IN [(c)-[:IN_COMMUNITY]->(parent) | parent] | SET parent.is_due = true);

// name: note_unsummarised
MATCH (c:Item {workspace: $workspace, id: $id})
SET c.drift = 0, c.is_due = false, c.is_summarised = false;

// name: read_due
// The communities that have lost a member or their summary, or whose summary is outdated.
MATCH (c:Community {workspace: $workspace, user_key: $user}) WHERE c.position > ''
WITH c, c.members = 0 OR c.members <> COUNT { (c)<-[:IN_COMMUNITY]-() } AS is_broken,
     coalesce(c.is_summarised, false) AS is_summarised
WHERE is_broken OR (c.is_due AND (c.size >= $fewest OR is_summarised))
   OR (is_summarised AND COUNT { (c)<-[:SUMMARISES]-() } = 0)
RETURN collect([c.id, c.level, is_broken]) AS communities;
