// name: memory_owner
// Every node of one user's memory has this label, so that all of it can be exported or erased.
CREATE INDEX memory_owner IF NOT EXISTS FOR (n:Memory) ON (n.workspace, n.user_key);

// name: episode_order
CREATE INDEX episode_order IF NOT EXISTS FOR (n:Episode) ON (n.workspace, n.user_key, n.position);

// name: episode_text
CREATE INDEX episode_text IF NOT EXISTS FOR (n:Episode) ON (n.workspace, n.text_key);

// name: assertion_slot
CREATE INDEX assertion_slot IF NOT EXISTS FOR (n:Assertion) ON (n.workspace, n.slot);

// name: fact_slot
CREATE INDEX fact_slot IF NOT EXISTS FOR (n:Fact) ON (n.workspace, n.slot);

// name: version_order
CREATE INDEX version_order IF NOT EXISTS FOR (n:FactVersion) ON (n.workspace, n.user_key, n.position);

// name: thing_root
CREATE INDEX thing_root IF NOT EXISTS FOR (n:Thing) ON (n.workspace, n.root_id);

// name: thing_forwards
// A name from its start, from its end and by its initials, which is how names like it are found.
CREATE INDEX thing_forwards IF NOT EXISTS FOR (n:Thing) ON (n.workspace, n.forwards);

// name: thing_backwards
CREATE INDEX thing_backwards IF NOT EXISTS FOR (n:Thing) ON (n.workspace, n.backwards);

// name: thing_initials
CREATE INDEX thing_initials IF NOT EXISTS FOR (n:Thing) ON (n.workspace, n.initials);

// name: thing_given_group
CREATE INDEX thing_given_group IF NOT EXISTS FOR (n:Thing) ON (n.workspace, n.given_group);

// name: await_indexes
CALL db.awaitIndexes(300);
