// name: read_sources
// The episodes and documents of some assertions, each with those assertions.
UNWIND $ids AS id
MATCH (source)-[:ASSERTS]->(a:Item {workspace: $workspace, id: id})
WITH source, collect(a {.id, .quote, .assertion_json, .correction_json, .is_deleted}) AS assertions
RETURN source {.id, .withheld_json, .names_json, original: coalesce(source.original_text, source.text)} AS source,
       assertions;

// name: read_replies
// A user's replies that have any of some words, each with the turn before it and the episodes that it cites.
// With $ids, only those replies.
CALL () {
    UNWIND coalesce($ids, []) AS id
    MATCH (reply:Item {workspace: $workspace, id: id}) RETURN reply
    UNION ALL
    MATCH (reply:Episode {workspace: $workspace, user_key: $user}) WHERE $ids IS NULL AND reply.position > ''
    RETURN reply
    UNION ALL
    MATCH (reply:Item {workspace: $workspace}) WHERE $ids IS NULL AND reply.id STARTS WITH $turn_prefix
    RETURN reply
}
WITH reply WHERE reply.role = 'assistant'
WITH reply, toLower(reply.text) AS words WHERE any(prefix IN $prefixes WHERE words CONTAINS prefix)
WITH reply, reply.session_id AS session, reply.position AS position
WITH reply, head(COLLECT {
    CALL (session, position) {
        MATCH (t:Episode {workspace: $workspace, user_key: $user, session_id: session}) WHERE t.position < position
        RETURN t ORDER BY t.workspace DESC, t.user_key DESC, t.session_id DESC, t.position DESC LIMIT 1
        UNION ALL
        MATCH (t:ChatTurn {workspace: $workspace, user_key: $user, session_id: session}) WHERE t.position < position
        RETURN t
        UNION ALL
        MATCH (t:Episode {workspace: $workspace, user_key: $user}) WHERE session IS NULL AND t.position < position
        RETURN t ORDER BY t.workspace DESC, t.user_key DESC, t.position DESC LIMIT 1
    }
    RETURN t ORDER BY t.position DESC
}) AS question
RETURN reply {.id, .text, .withheld_json, .names_json, original: coalesce(reply.original_text, reply.text)} AS reply,
       coalesce(question.original_text, question.text, '') AS question,
       [question.id] + [(reply)-[:ECHOES|DRAWS_ON]->(source) | source.id] AS tied_ids;

// name: withhold
// Returns those whose text has changed. A reply's `reply_json` and `wording` may be copies of its text.
UNWIND $rows AS row
MATCH (t:Item {workspace: $workspace, id: row.id})
WITH t, row, coalesce(t.text <> row.properties.text, false) AS is_changed
SET t += row.properties
FOREACH (a IN [(t)-[:ASSERTS]->(a) WHERE any(each IN row.extents WHERE a.start < each[1] AND each[0] < a.end) | a] |
         SET a.quote = '')
WITH t WHERE is_changed
REMOVE t.reply_json, t.wording
RETURN collect(t.id) AS ids;

// name: read_chunks
// Those of a document that reach into some extents.
MATCH (:Item {workspace: $workspace, id: $id})-[:HAS_CHUNK]->(c)
WHERE any(extent IN $extents WHERE c.start < extent[1] AND extent[0] < c.end)
RETURN c.id AS id, c.start AS start, c.text AS text;

// name: write_chunks
// A chunk loses the key phrases and tags that only the withheld words gave it.
UNWIND $rows AS row
MATCH (c:Item {workspace: $workspace, id: row.id})
SET c.text = row.text
WITH c, [i IN range(0, size(coalesce(c.phrases, [])) - 1) WHERE toLower(c.text) CONTAINS toLower(c.phrases[i])] AS kept
FOREACH (_ IN CASE WHEN c.phrases IS NULL THEN [] ELSE [1] END |
    SET c.concept_ids = [i IN kept | c.concept_ids[i]], c.phrase_keys = [i IN kept | c.phrase_keys[i]],
        c.phrases = [i IN kept | c.phrases[i]], c.phrase_weights = [i IN kept | c.phrase_weights[i]])
WITH c
MATCH (c)<-[tag:TAGS]-(concept) WHERE NOT toLower(c.text) CONTAINS toLower(tag.phrase)
DELETE tag
WITH DISTINCT concept WHERE NOT (concept)-[:TAGS]->()
DETACH DELETE concept;

// name: write_tombstones
UNWIND $rows AS row
MATCH (a:Item {workspace: $workspace, id: row.id})
SET a += row, a.is_revised = true
FOREACH (edge IN [(a)<-[edge:OUTDATED_BY]-() | edge] | DELETE edge);

// name: mark_outdated
// The wording is on the edge, and so is erased with either end. Returns the rows that were not marked so before.
UNWIND $rows AS row
MATCH (t:Item {workspace: $workspace, id: row.text_id}), (a:Item {workspace: $workspace, id: row.assertion_id})
MERGE (t)-[edge:OUTDATED_BY {start: row.start, end: row.end}]->(a)
SET a.is_revised = true
WITH a, row, edge.wording IS NULL AS is_new
FOREACH (each IN [(a)<-[each:OUTDATED_BY]-() | each] | SET each.wording = row.wording)
WITH row WHERE is_new
RETURN collect(row) AS rows;

// name: read_copies
// The copies of some sources' words. A fact's versions and a model's cached replies are not among them.
UNWIND $ids AS id
MATCH (:Item {workspace: $workspace, id: id})<-[:DRAWS_ON]-(copy)
WHERE copy:Summary OR copy:Intent OR copy:SavedAnswer OR (copy:ChatTurn AND id STARTS WITH 'doc_')
RETURN id AS source_id, copy.id AS id, labels(copy) AS labels, coalesce(copy.json, copy.text, '') AS words,
       coalesce(copy.dirty_keys, []) AS dirty_keys;

// name: delete_copies
// A consolidation pass may have read the old words already. Without its lease it can write nothing.
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
SET owner.lease = null, owner.leased_until = null
FOREACH (copy IN COLLECT { UNWIND $ids AS id MATCH (copy:Item {workspace: $workspace, id: id}) RETURN copy } |
         DETACH DELETE copy)
FOREACH (e IN COLLECT { UNWIND $episode_ids AS id MATCH (e:Item {workspace: $workspace, id: id}) RETURN e } |
         SET e.fresh_in = e.user_key);

// name: hand_to_parser
// Deletes what the parser made of these episodes' old text. An older job that still lists one of them skips it.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
SET e.job_id = $job_id, e.generation = $generation
REMOVE e.concept_ids, e.phrase_keys, e.phrases, e.phrase_weights, e.closest_ids, e.closest_generations, e.closest_weights
FOREACH (edge IN [(e)-[edge:RELATES_TO]-() | edge] | DELETE edge)
WITH e
MATCH (e)<-[tag:TAGS]-(concept)
DELETE tag
WITH DISTINCT concept WHERE NOT (concept)-[:TAGS]->()
DETACH DELETE concept;
