// name: read_things
// A page of one user's things, or the one that $id is or has been merged into. A thing that nothing names is left out.
CALL () {
    MATCH (named:Item {workspace: $workspace, id: $id})
    MATCH (thing:Item {workspace: $workspace, id: named.root_id})
    RETURN thing
    UNION
    MATCH (thing:Item {workspace: $workspace})
    WHERE $id = '' AND thing.id STARTS WITH $prefix AND thing.id > $after[0] AND thing.root_id = thing.id
    RETURN thing
}
WITH thing
WHERE coalesce(coalesce(thing.given_kind, thing.kind) = $kind, true) AND coalesce(coalesce(thing.pinned, false) = $pinned, true)
  AND EXISTS { ()-[:MENTIONS|SPOKEN_BY|ABOUT|REFERS_TO]->(thing) }
  AND NOT EXISTS { (:Item {workspace: $workspace, id: 'memory_' + thing.user_key, erasing: true}) }
WITH thing ORDER BY thing.id LIMIT $limit
WITH thing, COLLECT { MATCH (named:Thing {workspace: $workspace, root_id: thing.id}) RETURN named ORDER BY named.name } AS names
RETURN thing.id AS id, coalesce(thing.given_name, thing.name) AS name, coalesce(thing.given_kind, thing.kind) AS kind,
       coalesce(thing.pinned, false) AS pinned, [named IN names | named.name] AS aliases, [thing.id] AS sort_key,
       COUNT { UNWIND names AS named MATCH (e)-[:MENTIONS|SPOKEN_BY|ABOUT]->(named) RETURN DISTINCT e } AS episodes,
       COLLECT {
           UNWIND names AS named
           MATCH (e:Entity {workspace: $workspace, name_key: named.name_key}) WHERE e.type IS NOT NULL
           RETURN DISTINCT e.id
       } AS library_ids;

// name: change_thing
MATCH (named:Item {workspace: $workspace, id: $id})
MATCH (thing:Thing {workspace: $workspace, root_id: named.root_id})
SET thing += $properties
RETURN count(thing) AS changed;

// name: delete_thing
// Under all its names. Each episode notes them, so that it is not linked to them again.
// Returns the assertions that speak of it.
MATCH (named:Item {workspace: $workspace, id: $id})
MATCH (thing:Thing {workspace: $workspace, root_id: named.root_id})
FOREACH (e IN COLLECT { MATCH (e)-[:MENTIONS|SPOKEN_BY|ABOUT]->(thing) RETURN DISTINCT e } |
         SET e.forgotten_ids = coalesce(e.forgotten_ids, []) + thing.id)
WITH thing, [(a)-[:REFERS_TO]->(thing) | a.id] AS assertion_ids
DETACH DELETE thing
RETURN assertion_ids;
