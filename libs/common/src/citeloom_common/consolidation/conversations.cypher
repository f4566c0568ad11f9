// name: note_loss
// Some episodes are being erased, or with $intent_ids are losing a sentence and those intents.
// An intent is erased with the turn that stated it, so a later turn that states it too is read again.
// Its other turns are bound to those that stated it, or else their "it" would pass to some other intent.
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
