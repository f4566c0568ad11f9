// name: list_memory_entities
// A page of one user's entities, or the one that $id is or has been merged into. One that nothing names is left out.
// What the user has set may be on any of its names, since a later merge can give it another root.
CALL () {
    MATCH (named:Item {workspace: $workspace, id: $id})
    MATCH (entity:Item {workspace: $workspace, id: named.root_id})
    RETURN entity
    UNION
    MATCH (entity:Item {workspace: $workspace})
    WHERE $id = '' AND entity.id STARTS WITH $prefix AND entity.id > $after[0] AND entity.root_id = entity.id
    RETURN entity
}
WITH entity WHERE NOT EXISTS { (:Item {workspace: $workspace, id: 'memory_' + entity.user_key, erasing: true}) }
WITH entity ORDER BY entity.id
WITH entity, COLLECT {
    MATCH (named:Thing {workspace: $workspace, root_id: entity.id})
    WHERE EXISTS { ()-[:MENTIONS|SPOKEN_BY|ABOUT|REFERS_TO]->(named) }
    RETURN named ORDER BY named <> entity, named.name
} AS names
WITH entity, names, any(named IN names WHERE named.pinned IS NOT NULL AND named.pinned) AS pinned,
     coalesce(head([named IN names WHERE named.given_name IS NOT NULL | named.given_name]), names[0].name) AS name,
     coalesce(head([named IN names WHERE named.given_kind IS NOT NULL | named.given_kind]), names[0].kind) AS kind
WHERE names <> [] AND coalesce(kind = $kind, true) AND coalesce(pinned = $pinned, true)
WITH entity, names, name, kind, pinned LIMIT $limit
RETURN entity.id AS id, name, kind, pinned, [named IN names | named.name] AS aliases, [entity.id] AS sort_key,
       toString(entity.archived_at) AS archived_at,
       COUNT { UNWIND names AS named MATCH (e)-[:MENTIONS|SPOKEN_BY|ABOUT]->(named) RETURN DISTINCT e } AS episodes,
       COLLECT { UNWIND names AS named MATCH (named)-[:SAME_AS]->(same) RETURN DISTINCT same.id } AS library_ids;

// name: change_entity
MATCH (named:Item {workspace: $workspace, id: $id})
MATCH (entity:Thing {workspace: $workspace, root_id: named.root_id})
SET entity += $properties
RETURN count(entity) AS changed;

// name: delete_entity
// Under all its names. Each source notes them, so that it is not linked to them again.
// Returns the assertions that speak of it. The linker deletes the nodes, with their vectors and what they were merged by.
MATCH (named:Item {workspace: $workspace, id: $id})
MATCH (entity:Thing {workspace: $workspace, root_id: named.root_id})
FOREACH (e IN COLLECT {
    MATCH (e)-[:MENTIONS|SPOKEN_BY|ABOUT]->(entity) RETURN e
    UNION MATCH (e)-[:ASSERTS]->()-[:REFERS_TO]->(entity) RETURN e
} | SET e.forgotten_ids = coalesce(e.forgotten_ids, []) + entity.id)
FOREACH (edge IN [(a)-[edge:REFERS_TO]->(entity) WHERE a.is_deleted | edge] | DELETE edge)
FOREACH (edge IN [()-[edge:MENTIONS|SPOKEN_BY|ABOUT]->(entity) | edge] | DELETE edge)
REMOVE entity.given_name, entity.given_kind, entity.pinned, entity.given_group, entity.leads_group
RETURN entity.dirty_key AS key, [(a)-[:REFERS_TO]->(entity) | a.id] AS assertion_ids;

// name: read_names
MATCH (named:Item {workspace: $workspace, id: $id})
MATCH (entity:Thing {workspace: $workspace, root_id: named.root_id})
RETURN entity.id AS id, entity.root_id AS root_id;

// name: set_groups
UNWIND $rows AS row
MATCH (entity:Item {workspace: $workspace, id: row.id})
SET entity += row;

// name: read_network
// One user's most named entities. Each has its community, the facts that hold now of which it is the subject,
// and the entities that are named in the same episodes.
MATCH (:Item {workspace: $workspace, id: $owner_id, erasing: false})
MATCH (named:Item {workspace: $workspace}) WHERE named.id STARTS WITH $prefix
WITH named.root_id AS id, collect(named) AS names,
     sum(COUNT { ()-[:MENTIONS|SPOKEN_BY|ABOUT|REFERS_TO]->(named) }) AS mentions
WHERE mentions > 0
WITH id, names, mentions ORDER BY mentions DESC, id LIMIT $limit
MATCH (root:Item {workspace: $workspace, id: id})
RETURN id, mentions,
       coalesce(head([n IN names WHERE n.given_name IS NOT NULL | n.given_name]), root.name) AS name,
       coalesce(head([n IN names WHERE n.given_kind IS NOT NULL | n.given_kind]), root.kind) AS kind,
       head(COLLECT { UNWIND names AS n MATCH (n)-[:IN_COMMUNITY]->(c) RETURN c.id }) AS community_id,
       COLLECT {
           UNWIND names AS n
           MATCH (n)<-[:REFERS_TO {role: 'subject'}]-(a)-[:REFERS_TO {role: 'value'}]->(other)
           MATCH (a)<-[:RESTED_ON {part: 'evidence'}]-(f)-[:HAS_VERSION]->(v)
           WHERE v.expired_at IS NULL AND coalesce(v.valid_at <= $now, true) AND coalesce(v.invalid_at > $now, true)
           RETURN DISTINCT [other.root_id, v.predicate]
       } AS facts,
       COLLECT {
           UNWIND names AS n
           MATCH (n)<-[:MENTIONS|ABOUT]-(e) WITH e LIMIT $episodes
           MATCH (e)-[:MENTIONS|ABOUT]->(other) WHERE other.root_id > id
           RETURN DISTINCT other.root_id
       } AS named_with;
