// name: read_things
// A page of one user's things, or the one that $id is or has been merged into. A thing that nothing names is left out.
// What the user has set may be on any of its names, since a later merge can give it another root.
CALL () {
    MATCH (named:Item {workspace: $workspace, id: $id})
    MATCH (thing:Item {workspace: $workspace, id: named.root_id})
    RETURN thing
    UNION
    MATCH (thing:Item {workspace: $workspace})
    WHERE $id = '' AND thing.id STARTS WITH $prefix AND thing.id > $after[0] AND thing.root_id = thing.id
    RETURN thing
}
WITH thing WHERE NOT EXISTS { (:Item {workspace: $workspace, id: 'memory_' + thing.user_key, erasing: true}) }
WITH thing ORDER BY thing.id
WITH thing, COLLECT {
    MATCH (named:Thing {workspace: $workspace, root_id: thing.id})
    WHERE EXISTS { ()-[:MENTIONS|SPOKEN_BY|ABOUT|REFERS_TO]->(named) }
    RETURN named ORDER BY named <> thing, named.name
} AS names
WITH thing, names, any(named IN names WHERE named.pinned IS NOT NULL AND named.pinned) AS pinned,
     coalesce(head([named IN names WHERE named.given_name IS NOT NULL | named.given_name]), names[0].name) AS name,
     coalesce(head([named IN names WHERE named.given_kind IS NOT NULL | named.given_kind]), names[0].kind) AS kind
WHERE names <> [] AND coalesce(kind = $kind, true) AND coalesce(pinned = $pinned, true)
WITH thing, names, name, kind, pinned LIMIT $limit
RETURN thing.id AS id, name, kind, pinned, [named IN names | named.name] AS aliases, [thing.id] AS sort_key,
       toString(thing.archived_at) AS archived_at,
       COUNT { UNWIND names AS named MATCH (e)-[:MENTIONS|SPOKEN_BY|ABOUT]->(named) RETURN DISTINCT e } AS episodes,
       COLLECT { UNWIND names AS named MATCH (named)-[:SAME_AS]->(same) RETURN DISTINCT same.id } AS library_ids;

// name: change_thing
MATCH (named:Item {workspace: $workspace, id: $id})
MATCH (thing:Thing {workspace: $workspace, root_id: named.root_id})
SET thing += $properties
RETURN count(thing) AS changed;

// name: delete_thing
// Under all its names. Each source notes them, so that it is not linked to them again.
// Returns the assertions that speak of it. The linker deletes the nodes, with their vectors and what they were merged by.
MATCH (named:Item {workspace: $workspace, id: $id})
MATCH (thing:Thing {workspace: $workspace, root_id: named.root_id})
FOREACH (e IN COLLECT {
    MATCH (e)-[:MENTIONS|SPOKEN_BY|ABOUT]->(thing) RETURN e
    UNION MATCH (e)-[:ASSERTS]->()-[:REFERS_TO]->(thing) RETURN e
} | SET e.forgotten_ids = coalesce(e.forgotten_ids, []) + thing.id)
FOREACH (edge IN [(a)-[edge:REFERS_TO]->(thing) WHERE a.is_deleted | edge] | DELETE edge)
FOREACH (edge IN [()-[edge:MENTIONS|SPOKEN_BY|ABOUT]->(thing) | edge] | DELETE edge)
REMOVE thing.given_name, thing.given_kind, thing.pinned, thing.given_group, thing.leads_group
RETURN thing.dirty_key AS key, [(a)-[:REFERS_TO]->(thing) | a.id] AS assertion_ids;

// name: read_names
MATCH (named:Item {workspace: $workspace, id: $id})
MATCH (thing:Thing {workspace: $workspace, root_id: named.root_id})
RETURN thing.id AS id, thing.root_id AS root_id;

// name: set_groups
UNWIND $rows AS row
MATCH (thing:Item {workspace: $workspace, id: row.id})
SET thing += row;
