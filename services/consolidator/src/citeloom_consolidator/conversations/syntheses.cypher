// name: find_restart
// The start of the last synthesis that a change at $position does not affect.
MATCH (e:Episode {workspace: $workspace, conversation_id: $conversation_id})
WHERE e.position < $position AND (e)-[:SYNTHESIZED_BY]->()
WITH e ORDER BY e.workspace DESC, e.conversation_id DESC, e.position DESC LIMIT 1
MATCH (e)-[:SYNTHESIZED_BY]->(s)
RETURN s.position AS position;

// name: read_turns
// Speakers are left out of entity_ids, since a greeting names them whatever the topic is.
MATCH (e:Episode {workspace: $workspace, conversation_id: $conversation_id}) WHERE e.position >= $position
WITH e ORDER BY e.workspace, e.conversation_id, e.position LIMIT $limit
RETURN collect(e {
    .id, .position, .role, text: left(e.text, $characters),
    concepts: [(e)<-[tag:TAGS]-(c) WHERE NOT coalesce(e.skipped, '') IN ['recalled', 'transcript'] | [c.id, tag.phrase]],
    entity_ids: [(e)-[:MENTIONS]->(named) WHERE NOT (named)<-[:SPOKEN_BY]-() | named.root_id],
    syntheses: [(e)-[:SYNTHESIZED_BY]->(s) | s {.id, .size, .is_chained}]
}) AS turns;

// name: link_turns
MATCH (s:Item {workspace: $workspace, id: $summary_id})
SET s:Synthesis, s.position = $position, s.session_id = $session_id, s.is_chained = false
FOREACH (old IN [(s)<-[old:SYNTHESIZED_BY]-() | old] | DELETE old)
WITH s
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
CREATE (e)-[:SYNTHESIZED_BY]->(s);

// name: read_similar
// The syntheses that are close to one in meaning, or share concepts with it, and where each one's EXTENDS leads.
MATCH (s:Item {workspace: $workspace, id: $id})
CALL (s) {
    UNWIND $close_ids AS id
    MATCH (other:Item {workspace: $workspace, id: id})
    RETURN other, null AS concept
    UNION
    MATCH (s)<-[:SYNTHESIZED_BY]-()<-[:TAGS]-(concept)
    WITH DISTINCT concept WHERE COUNT { (concept)-[:TAGS]->() } <= $hub
    MATCH (concept)-[:TAGS]->()-[:SYNTHESIZED_BY]->(other)
    RETURN other, concept
}
WITH s, other, count(concept) AS shared WHERE other <> s AND 'Synthesis' IN labels(other)
RETURN s.position AS position, collect(other {
    .id, .position, shared: shared, extends_at: head([(other)-[:EXTENDS]->(earlier) | earlier.position])
}) AS similar;

// name: extend
// extends_id survives the erasure of the earlier synthesis, which is how read_unchained finds the gap.
UNWIND $links AS link
MATCH (later:Item {workspace: $workspace, id: link[0]})
OPTIONAL MATCH (earlier:Item {workspace: $workspace, id: link[1]})
SET later.extends_id = link[1], later.is_chained = later.is_chained OR later.id = $id
FOREACH (old IN [(later)-[old:EXTENDS]->() | old] | DELETE old)
FOREACH (n IN CASE WHEN earlier IS NULL THEN [] ELSE [earlier] END | CREATE (later)-[:EXTENDS]->(n));

// name: read_unchained
MATCH (s:Synthesis {workspace: $workspace, user_key: $user})
WHERE s.position > '' AND s.extends_id IS NOT NULL AND NOT (s)-[:EXTENDS]->()
RETURN s.summary_json AS summary_json;
