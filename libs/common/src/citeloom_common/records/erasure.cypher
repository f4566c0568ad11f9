// name: find_echoes
// The replies in a chat that answer or cite an episode, and those that cite them.
MATCH (:Item {workspace: $workspace, id: $id})<-[:ECHOES*]-(reply)
RETURN DISTINCT reply.id AS id;

// name: erase_episode
// With its assertions, the concepts that tag nothing else, and every fact's version and model's reply that has its words.
// Returns the keys of all that must be derived again without it.
// The keys are gathered before any list is made. Neo4j counts a list's memory again for each row that carries it.
MATCH (e:Item {workspace: $workspace, id: $id})
WITH e, COLLECT {
    MATCH (e)-[:ASSERTS]->(a) UNWIND coalesce(a.derived_keys, []) AS key RETURN key
    UNION MATCH (e)<-[:DRAWS_ON]-(copy) UNWIND coalesce(copy.dirty_keys, []) AS key RETURN key
    UNION MATCH (e)-[:ASSERTS*0..1]->()--(derived) WHERE derived.dirty_key IS NOT NULL RETURN derived.dirty_key AS key
} AS keys
WITH e, keys, [(e)-[:ASSERTS]->(a) | a] + [(e)<-[:DRAWS_ON]-(copy) | copy]
     + [(e)<-[:TAGS]-(concept) WHERE COUNT { (concept)-[:TAGS]->() } = 1 | concept] AS parts
FOREACH (n IN parts + e | DETACH DELETE n)
RETURN keys;

// name: withdraw_support
// Takes what some episodes added out of the associations. The consolidator then weighs their facts and patterns again.
UNWIND $ids AS id
CALL (id) {
    MATCH (e:Item {workspace: $workspace, id: id})
    MATCH (owner:Item {workspace: $workspace, id: 'memory_' + e.user_key})
    SET owner.erasures = coalesce(owner.erasures, 0) + 1,
        owner.unweighed_ids = coalesce(owner.unweighed_ids, []) + [(e)-[:ASSERTS]->()<-[:RESTED_ON]-(f) | f.id]
    WITH e MATCH (e)<-[:TAGS]-()-[edge:ASSOCIATED]-()
    WHERE any(support IN edge.supports WHERE support CONTAINS id)
    WITH DISTINCT edge
    WITH edge, [i IN range(0, size(edge.supports) - 1) WHERE NOT edge.supports[i] CONTAINS id] AS kept
    WITH edge, [i IN kept | edge.supports[i]] AS supports, [i IN kept | edge.times[i]] AS times,
         [i IN kept | edge.parts[i]] AS parts
    SET edge.supports = supports, edge.times = times, edge.parts = parts,
        edge.weight = 1 - reduce(rest = 1.0, part IN parts | rest * (1 - part))
    WITH edge WHERE size(edge.supports) = 0
    DELETE edge
};

// name: note_loss
// Some episodes are being erased, or with $intent_ids are losing a sentence and those goals.
// A goal is erased with the turn that stated it, so a later turn that states it too is read again.
// Its other turns are bound to those that stated it, or else their "it" would pass to some other goal.
UNWIND $ids AS id
CALL (id) {
    MATCH (e:Item {workspace: $workspace, id: id})
    MATCH (c:Item {workspace: $workspace, id: e.conversation_id})
    MATCH (owner:Item {workspace: $workspace, id: 'memory_' + e.user_key})
    SET c.turns = c.turns - CASE WHEN $intent_ids IS NULL THEN 1 ELSE 0 END,
        c.version = c.version + 1, c.is_due = true, c.has_lost_turns = true,
        c.changed_from = CASE WHEN c.changed_from < e.position THEN c.changed_from ELSE e.position END,
        owner.stale_intent_ids = coalesce(owner.stale_intent_ids, []) + [(e)-[:PURSUES]->(i) | i.id]
    WITH e
    MATCH (e)<-[:DRAWS_ON]-(i)<-[step:PURSUES]-(other) WHERE $intent_ids IS NULL OR i.id IN $intent_ids
    SET other.intent_source_ids = [(i)<-[:PURSUES {move: 'stated'}]-(stating) | stating.id] + e.id,
        other.fresh_in = CASE step.move WHEN 'stated' THEN e.user_key ELSE other.fresh_in END
};
