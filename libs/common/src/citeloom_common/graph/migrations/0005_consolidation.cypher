// name: agenda_due
// An owner's lock node is also its agenda. It is due after a change, and at its next cycle.
CREATE INDEX agenda_due IF NOT EXISTS FOR (n:Agenda) ON (n.changed_at);

// name: agenda_next
CREATE INDEX agenda_next IF NOT EXISTS FOR (n:Agenda) ON (n.next_at);

// name: episode_fresh
// Only a source that the consolidator has yet to take in has a fresh_in, which is its owner's key.
CREATE INDEX episode_fresh IF NOT EXISTS FOR (n:Episode) ON (n.workspace, n.fresh_in, n.position);

// name: document_fresh
CREATE INDEX document_fresh IF NOT EXISTS FOR (n:Document) ON (n.workspace, n.fresh_in, n.position);

// name: summary_kind
CREATE INDEX summary_kind IF NOT EXISTS FOR (n:Summary) ON (n.workspace, n.user_key, n.kind);

// name: cycle_order
CREATE INDEX cycle_order IF NOT EXISTS FOR (n:CycleRun) ON (n.workspace, n.user_key, n.position);

// name: archive_order
// Only what is archived has an archive_key, which is the id of the run that archived it and then its own.
CREATE INDEX archive_order IF NOT EXISTS FOR (n:Memory) ON (n.workspace, n.archive_key);

// name: association_archive
CREATE INDEX association_archive IF NOT EXISTS FOR ()-[r:ASSOCIATED]-() ON (r.workspace, r.archive_key);

// name: episode_conversation
// Only a turn that the consolidator has taken in has a conversation_id.
CREATE INDEX episode_conversation IF NOT EXISTS FOR (n:Episode) ON (n.workspace, n.conversation_id, n.position);

// name: conversation_due
// Only one that is open or has changed has an is_due.
CREATE INDEX conversation_due IF NOT EXISTS FOR (n:Conversation) ON (n.workspace, n.user_key, n.is_due);

// name: conversation_order
CREATE INDEX conversation_order IF NOT EXISTS FOR (n:Conversation) ON (n.workspace, n.user_key, n.position);

// name: synthesis_order
CREATE INDEX synthesis_order IF NOT EXISTS FOR (n:Synthesis) ON (n.workspace, n.user_key, n.position);

// name: intent_order
CREATE INDEX intent_order IF NOT EXISTS FOR (n:Intent) ON (n.workspace, n.user_key, n.position);

// name: community_order
CREATE INDEX community_order IF NOT EXISTS FOR (n:Community) ON (n.workspace, n.user_key, n.position);

// name: await_indexes
CALL db.awaitIndexes(300);

// name: freshen_episodes
// What was stored before there was a consolidator is new to it.
MATCH (e:Episode) WHERE e.fresh_in IS NULL
WITH e LIMIT 20000
SET e.fresh_in = e.user_key
RETURN count(e) AS changed;

// name: freshen_documents
MATCH (d:Document) WHERE d.status IN ['done', 'partial']
SET d.fresh_in = 'library';

// name: open_agendas
CALL () { MATCH (owner:MemoryOwner) RETURN owner UNION MATCH (owner:Lock {id: 'lock_library'}) RETURN owner }
SET owner:Agenda, owner.changed_at = datetime(), owner.first_changed_at = datetime();
