// name: of_episodes
// An assistant's words and a system prompt are no evidence. Speakers are left out, since they are in every topic.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
WHERE NOT coalesce(e.role, '') IN ['assistant', 'system']
  AND NOT coalesce(e.skipped, '') IN ['recalled', 'transcript']
WITH e, e.session_id AS session, e.position AS position
CALL (session, position) {
    MATCH (turn:Episode {workspace: $workspace, user_key: $user, session_id: session}) WHERE turn.position < position
    WITH turn ORDER BY turn.workspace DESC, turn.user_key DESC, turn.session_id DESC, turn.position DESC LIMIT $turns
    RETURN collect([turn.id, 'turn', 1]) AS turns
}
CALL (e) {
    UNWIND [(e)-[edge:MENTIONS|ABOUT]->(named) | [named.root_id, type(edge)]]
           + [(e)-[:ASSERTS]->()-[:REFERS_TO]->(named) | [named.root_id, 'ASSERTS']] AS link
    MATCH (entity:Item {workspace: $workspace, id: link[0]})
    WITH link, entity WHERE COUNT { (entity)<-[:SPOKEN_BY]-() } = 0 AND NOT link[0] IN [(e)-[:SPOKEN_BY]->(own) | own.root_id]
    RETURN collect(link + 1) AS entities
}
RETURN collect([
    e.id, [(e)<-[tag:TAGS]-(concept) | [concept.id, concept.key, tag.weight]],
    turns + entities + [(e)-[edge:RELATES_TO]-(other:Episode) | [other.id, 'RELATES_TO', edge.weight]]
]) AS sources;

// name: of_documents
// Chunks' edges are rolled up to the document. Related chunks count by the square root of their number.
// Whatever comes before an abstract is front matter, whichever kind the parser took it for.
UNWIND $ids AS id
MATCH (d:Item {workspace: $workspace, id: id}) WHERE d.topic <> 'source.deleted'
CALL (d) {
    MATCH (d)-[:HAS_CHUNK]->(c) WHERE toLower(c.heading) = 'abstract'
    RETURN coalesce(min(c.position), 0) AS opening
}
WITH d, [(d)-[:HAS_CHUNK]->(c) WHERE c.position >= opening AND NOT c.kind IN $asides | c] AS body
CALL (body) {
    UNWIND body AS c
    MATCH (c)-[edge:RELATES_TO]-(other:Chunk)
    WITH other.source_id AS other_id, max(edge.weight) * sqrt(count(*)) AS strength
    RETURN collect([other_id, 'RELATES_TO', strength]) AS related
}
CALL (body) {
    UNWIND body AS c
    MATCH (c)<-[tag:TAGS]-(concept) WHERE NOT concept.key IN $section_keys
    RETURN collect(DISTINCT [concept.id, concept.key, tag.weight]) AS tags
}
CALL (d) {
    MATCH (d)-[:HAS_CHUNK]->()-[:HAS_MENTION]->()-[:REFERS_TO]->(entity)
    WHERE entity.type IN ['Method', 'Dataset', 'Task']
    RETURN collect(DISTINCT [entity.id, 'entity', 1]) AS entities
}
RETURN collect([
    d.id, tags,
    related + entities + [(d)-[:HAS_HEADER]->()-[:REFERS_TO]->(paper) | [paper.id, 'own', 1]]
    + [(d)-[:HAS_HEADER]->()-[:HAS_REFERENCE]->()-[:REFERS_TO]->(cited) | [cited.id, 'CITES', 1]]
]) AS sources;
