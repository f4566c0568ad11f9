// name: read_mention_groups
// The mentions of each name, counted by what could tell their senses apart, and by where they point now.
// Unless $with_all_ids, only the ids of new mentions are returned, so that a hub sends little.
UNWIND $keys AS key
MATCH (m:Mention {workspace: $workspace, name_key: key})
RETURN key, m.expansion_key AS expansion_key, m.type AS type, m.owner_key AS owner_key, m.cited_key AS cited_key,
       CASE WHEN m.source_id IN $split_sources THEN m.source_id END AS source_id, m.entity_key AS entity_key,
       min(m.name) AS name, min(m.expansion) AS expansion, count(*) AS sources,
       collect(CASE WHEN m.entity_key IS NULL OR $with_all_ids THEN m.id END) AS ids;

// name: read_context_papers
// The paper of each record key, with the names that it owns. For an owner, also the papers that it cites.
UNWIND $keys AS key
CALL (key) {
    MATCH (r:Record {workspace: $workspace, own_key: key})-[:REFERS_TO]->(p)
    RETURN p ORDER BY r:Header DESC, p.id LIMIT 1
}
WITH key, p, COLLECT {
    UNWIND p.document_ids AS id
    MATCH (:Item {workspace: $workspace, id: id})-[:HAS_HEADER]->(h) RETURN h
} AS headers
RETURN key, p.id AS id, coalesce(p.first_date, '') AS date, COLLECT {
    UNWIND headers AS h
    MATCH (m:Mention {workspace: $workspace, owner_key: h.own_key})
    WHERE m.entity_key IS NOT NULL
    RETURN [m.name, m.type, m.entity_key] ORDER BY m.rank, m.id
} AS owns, COLLECT {
    UNWIND CASE WHEN key IN $owner_keys THEN headers ELSE [] END AS h
    MATCH (h)-[:HAS_REFERENCE|AMENDS]->()-[:REFERS_TO]->(cited {in_library: true})
    RETURN cited.id
} AS cites;

// name: move_mentions
// Returns the keys of the documents that are affected: those whose mentions pointed elsewhere, and those that own
// a new name, since other papers' mentions may stand for it.
UNWIND $moves AS move
MERGE (e:Item {workspace: $workspace, id: move.entity_id})
SET e:Entity, e.dirty_key = move.dirty_key
WITH e, move
UNWIND move.ids AS id
MATCH (m:Item {workspace: $workspace, id: id})
WITH e, m, move, CASE WHEN m.entity_key IS NULL THEN m.owner_key ELSE m.work_key END AS work_key
SET m.entity_key = move.entity_key
FOREACH (old IN [(m)-[r:REFERS_TO]->() | r] | DELETE old)
CREATE (m)-[:REFERS_TO]->(e)
RETURN collect(DISTINCT work_key) AS work_keys;

// name: read_name_forms
// How the sources write each entity, and which papers offer it as new. One that nothing refers to has no forms.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
CALL (e) {
    MATCH (m)-[:REFERS_TO]->(e)
    WITH m.name AS name, m.expansion AS expansion, m.kind AS kind, m.type AS type, count(*) AS sources,
         collect(DISTINCT m.name_key) AS name_keys,
         collect(CASE WHEN m.type IS NOT NULL AND m.owner_key IS NOT NULL THEN m END) AS owning
    ORDER BY type, name
    RETURN collect([name, expansion, kind, sources, type]) AS forms, collect(owning) AS owning,
           reduce(found = [], some IN collect(name_keys) | found + some) AS mention_keys
}
RETURN id, e {.name, .paper_id, .terms_json, .parent_keys, .family_key} AS before, forms,
       e.name_key AS name_key, mention_keys, COLLECT {
    UNWIND owning AS some UNWIND some AS m
    MATCH (:Item {workspace: $workspace, id: m.source_id})-[:HAS_HEADER]->(h)-[:REFERS_TO]->(p)
    RETURN m {.name, .type, .terms_json, .parent_keys, paper_id: p.id} ORDER BY p.first_date, p.id, h.id <> p.header_id, m.id
} AS owners;

// name: describe_entities
UNWIND $entities AS entity
MATCH (e:Item {workspace: $workspace, id: entity.id})
SET e += entity, e.sources = COUNT { ()-[:REFERS_TO]->(e) }
REMOVE e:Method:Dataset:Metric:Task:Author:Institution:Venue
SET e:$(coalesce(entity.type, 'Entity'));

// name: works_of_entities
// The documents that use these entities as a method, dataset or metric. A table's column may also be named for a task.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})<-[:REFERS_TO]-(m)
WHERE e.type IN ['Method', 'Dataset', 'Metric'] OR (m)<-[:OF_METHOD|ON_DATASET|MEASURED_BY]-()
RETURN collect(DISTINCT m.work_key) AS work_keys;

// name: delete_entities
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
DETACH DELETE e;

// name: find_exact_mentions
// A source's mentions. A new one that is no owner's has the entity of a linked mention with the same $fields, if all
// the mentions of its name have that one entity.
MATCH (m:Evidence {workspace: $workspace, source_id: $source_id})
WHERE m:Mention
WITH m, m.entity_key IS NULL AND m.owner_key IS NULL AS is_new
WITH m, is_new, CASE WHEN is_new THEN head(COLLECT {
    MATCH (twin:Mention {workspace: $workspace, name_key: m.name_key})
    WHERE twin.entity_key IS NOT NULL AND all(field IN $fields WHERE coalesce(twin[field], '') = coalesce(m[field], ''))
    WITH twin LIMIT 1
    MATCH (twin)-[:REFERS_TO]->(e)
    CALL (m) {
        MATCH (other:Mention {workspace: $workspace, name_key: m.name_key})
        RETURN count(DISTINCT other.entity_key) AS senses
    }
    WITH e, twin WHERE senses = 1
    RETURN e {.name, .aliases, .kind, .type, key: twin.entity_key, twin_source_id: twin.source_id}
}) END AS entity
RETURN m.id AS id, m.name_key AS name_key, m.dirty_keys AS dirty_keys, entity,
       [m.name, m.expansion, m.kind, 1, m.type] AS form;

// name: count_sources
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
SET e.sources = COUNT { ()-[:REFERS_TO]->(e) };
