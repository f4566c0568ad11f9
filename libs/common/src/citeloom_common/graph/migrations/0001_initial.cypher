// name: workspace_name
CREATE CONSTRAINT workspace_name IF NOT EXISTS FOR (n:Workspace) REQUIRE n.name IS UNIQUE;

// name: item_id
// Every node of a workspace is an Item, so one index serves look-ups, listings and erasure.
CREATE CONSTRAINT item_id IF NOT EXISTS FOR (n:Item) REQUIRE (n.workspace, n.id) IS UNIQUE;

// name: api_key_hash
CREATE CONSTRAINT api_key_hash IF NOT EXISTS FOR (n:ApiKey) REQUIRE n.hash IS UNIQUE;

// name: job_status
CREATE INDEX job_status IF NOT EXISTS FOR (n:Job) ON (n.workspace, n.status);

// name: job_open
CREATE INDEX job_open IF NOT EXISTS FOR (n:Job) ON (n.workspace, n.open);

// name: job_due
// Only unfinished jobs have a due_at.
CREATE INDEX job_due IF NOT EXISTS FOR (n:Job) ON (n.topic, n.due_at);

// name: document_order
CREATE INDEX document_order IF NOT EXISTS FOR (n:Document) ON (n.workspace, n.position);

// name: document_change
CREATE INDEX document_change IF NOT EXISTS FOR (n:Document) ON (n.workspace, n.changed_at);

// name: evidence_source
CREATE INDEX evidence_source IF NOT EXISTS FOR (n:Evidence) ON (n.workspace, n.source_id);

// name: dirty_source
CREATE INDEX dirty_source IF NOT EXISTS FOR (n:DirtyKeys) ON (n.workspace, n.source_id);

// name: mention_key
CREATE INDEX mention_key IF NOT EXISTS FOR (n:Mention) ON (n.workspace, n.name_key);

// name: record_doi_key
CREATE INDEX record_doi_key IF NOT EXISTS FOR (n:Record) ON (n.workspace, n.doi_key);

// name: record_arxiv_key
CREATE INDEX record_arxiv_key IF NOT EXISTS FOR (n:Record) ON (n.workspace, n.arxiv_key);

// name: record_own_key
CREATE INDEX record_own_key IF NOT EXISTS FOR (n:Record) ON (n.workspace, n.own_key);

// name: record_title_key
CREATE INDEX record_title_key IF NOT EXISTS FOR (n:Record) ON (n.workspace, n.title_key);

// name: paper_order
CREATE INDEX paper_order IF NOT EXISTS FOR (n:Paper) ON (n.workspace, n.in_library, n.id);

// name: record_author_key
CREATE INDEX record_author_key IF NOT EXISTS FOR (n:Record) ON (n.workspace, n.author_key);

// name: mention_cited_key
CREATE INDEX mention_cited_key IF NOT EXISTS FOR (n:Mention) ON (n.workspace, n.cited_key);

// name: mention_owner_key
CREATE INDEX mention_owner_key IF NOT EXISTS FOR (n:Mention) ON (n.workspace, n.owner_key);

// name: entity_type
CREATE INDEX entity_type IF NOT EXISTS FOR (n:Entity) ON (n.workspace, n.type);

// name: entity_name
CREATE INDEX entity_name IF NOT EXISTS FOR (n:Entity) ON (n.workspace, n.name_key);

// name: entity_family
CREATE INDEX entity_family IF NOT EXISTS FOR (n:Entity) ON (n.workspace, n.family_key);

// name: method_paper
// Only a method that the library proposes has a paper.
CREATE INDEX method_paper IF NOT EXISTS FOR (n:Method) ON (n.workspace, n.paper_id);

// name: draft_age
CREATE INDEX draft_age IF NOT EXISTS FOR (n:Workspace) ON (n.expires_at);

// name: edit_scope
CREATE INDEX edit_scope IF NOT EXISTS FOR (n:Edit) ON (n.workspace, n.scope);

// name: await_indexes
CALL db.awaitIndexes(300);

// name: default_workspace
// Made once, so that a first upload needs no set-up. It stays deleted if the user deletes it.
MERGE (w:Workspace {name: 'default'})
ON CREATE SET w.created_at = datetime({timezone: 'Z'}), w.generation = 0, w.erasing = false;
