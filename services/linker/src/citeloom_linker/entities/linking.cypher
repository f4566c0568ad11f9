// name: read_names
// The mentions of each name, counted by what they expand to and where they point now.
UNWIND $keys AS key
MATCH (m:Mention {workspace: $workspace, name_key: key})
RETURN key, m.expansion_key AS expansion_key, min(m.expansion) AS expansion, m.entity_key AS entity_key,
       count(*) AS sources;

// name: move_mentions
// Points a group of mentions at an entity. Those that are there already are not written.
UNWIND $moves AS move
MERGE (e:Item {workspace: $workspace, id: move.entity_id})
SET e:Entity, e.dirty_key = move.dirty_key
WITH e, move
MATCH (m:Mention {workspace: $workspace, name_key: move.key})
WHERE coalesce(m.expansion_key, '') = coalesce(move.expansion_key, '') AND coalesce(m.entity_key, '') <> move.entity_key
SET m.entity_key = move.entity_key
FOREACH (old IN [(m)-[r:REFERS_TO]->() | r] | DELETE old)
CREATE (m)-[:REFERS_TO]->(e);

// name: read_usages
// How the sources write each entity. One that nothing refers to has no usages.
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
OPTIONAL MATCH (m)-[:REFERS_TO]->(e)
WITH id, m.name AS name, m.expansion AS expansion, m.kind AS kind, count(m) AS sources
RETURN id, collect(CASE WHEN sources > 0 THEN [name, expansion, kind, sources] END) AS usages;

// name: describe_entities
UNWIND $entities AS entity
MATCH (e:Item {workspace: $workspace, id: entity.id})
SET e += entity, e.sources = COUNT { ()-[:REFERS_TO]->(e) };

// name: delete_entities
UNWIND $ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
DETACH DELETE e;
