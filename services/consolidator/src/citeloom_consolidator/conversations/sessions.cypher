// name: read_new
// An episode with a conversation_id has been through intake before, and must not reopen its session.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id}) WHERE e.conversation_id IS NULL
RETURN collect(e {.id, .kind, .role, .title, .session_id, .generation}) AS episodes;

// name: add_turns
// A turn that was stored before the user ended its session does not reopen the session.
UNWIND $rows AS row
MATCH (e:Item {workspace: $workspace, id: row.id}) WHERE e.generation = row.generation
SET e.conversation_id = row.conversation_id
WITH row.conversation_id AS id, e.session_id AS session_id, count(e) AS turns, min(e.position) AS first,
     max(e.position) AS last, max(e.generation) AS generation
MERGE (c:Item {workspace: $workspace, id: id})
ON CREATE SET c:Conversation:Memory, c += $blank
SET c.session_id = session_id, c.turns = c.turns + turns, c.version = c.version + 1, c.is_due = true,
    c.is_open = c.is_open OR generation > c.ended_generation,
    c.generation = CASE WHEN c.generation > generation THEN c.generation ELSE generation END,
    c.position = CASE WHEN c.position > last THEN c.position ELSE last END,
    c.changed_from = CASE WHEN c.changed_from < first THEN c.changed_from ELSE first END;

// name: read_due
MATCH (c:Conversation {workspace: $workspace, user_key: $user, is_due: true})
WITH c ORDER BY c.position
RETURN collect(c {
    .id, .session_id, .version, .turns, .is_open, .has_lost_turns, .position, .resume_at, .changed_from, .ends
}) AS conversations;

// name: begin_end
// If the session is not idle, the user is ending it. That covers all its stored turns, even those awaiting intake.
MATCH (e:Episode {workspace: $workspace, user_key: $user, session_id: $session_id})
USING INDEX e:Episode(workspace, user_key, session_id, position)
WHERE e.position > ''
WITH max(e.generation) AS generation, max(e.position) AS last WHERE last IS NOT NULL
MERGE (c:Item {workspace: $workspace, id: $id})
ON CREATE SET c:Conversation:Memory, c += $blank, c.session_id = $session_id, c.is_open = true, c.is_due = true
WITH c, generation, last, c.turns > 0 AND c.position < $idle_before AS is_idle WHERE c.is_open
SET c.ended_generation = CASE WHEN is_idle THEN c.generation ELSE generation END,
    c.ends = CASE WHEN is_idle THEN c.ends ELSE (c.ends + last)[-$most_ends..] END
RETURN c {
    .id, .session_id, .version, .turns, .is_open, .has_lost_turns, .position, .resume_at, .changed_from, .ends
} AS conversation;

// name: read_topical_turns
// A session's turns that are no small talk, and its commonest concepts, each with a turn that has its phrase.
MATCH (e:Episode {workspace: $workspace, conversation_id: $id})
WHERE e.position > '' AND e.role <> 'assistant' AND (e)<-[:TAGS]-()
  AND NOT coalesce(e.skipped, '') IN ['recalled', 'transcript']
WITH e ORDER BY e.position
WITH collect(e) AS turns
RETURN [e IN turns | e.id] AS ids, COLLECT {
    UNWIND turns AS e
    MATCH (e)<-[tag:TAGS]-(concept)
    WITH concept, sum(tag.weight) AS weight, min([tag.phrase, e.id]) AS named
    RETURN named ORDER BY weight DESC, named LIMIT $phrases
} AS phrases;

// name: link_summary
MATCH (c:Item {workspace: $workspace, id: $id}), (s:Item {workspace: $workspace, id: $summary_id})
SET s.session_id = c.session_id
MERGE (c)-[:SUMMARISED_BY]->(s);

// name: settle
// An erasure that came meanwhile leaves the conversation due. One with no turns is deleted, unless it only
// records an end (version 0) for turns that still await intake.
MATCH (c:Item {workspace: $workspace, id: $id})
WITH c, c.version = $version AS is_current, COLLECT {
    MATCH (e:Episode {workspace: $workspace, conversation_id: $id}) WHERE e.position > ''
    RETURN e.position ORDER BY e.workspace DESC, e.conversation_id DESC, e.position DESC LIMIT 1
} AS last
SET c += $properties, c.position = coalesce(last[0], c.position)
WITH c WHERE is_current
SET c.changed_from = null, c.has_lost_turns = false, c.is_due = CASE WHEN c.is_open THEN true END
WITH c WHERE c.turns = 0 AND c.version > 0
DETACH DELETE c;
