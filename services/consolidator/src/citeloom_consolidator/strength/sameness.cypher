// name: read_merged
// For each entity with several names, the concepts whose phrase is one of them.
MATCH (named:Thing {workspace: $workspace}) WHERE named.root_id STARTS WITH 'thing_' + $user + '_'
WITH named.root_id AS root, collect(named) AS names WHERE size(names) > 1
RETURN COLLECT {
    UNWIND names AS named
    MATCH (named)<-[:MENTIONS|ABOUT|REFERS_TO]-()<-[:ASSERTS*0..1]-()<-[tag:TAGS]-(c)
    WHERE toLower(tag.phrase) = toLower(named.name)
    RETURN DISTINCT c.id
} AS concept_ids;

// name: drop_others
// Those of names that have been split since.
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
WITH owner, coalesce(owner.same_as_ids, []) AS before
SET owner.same_as_ids = $start_ids
WITH before UNWIND before AS id
MATCH (:Item {workspace: $workspace, id: id})-[edge:ASSOCIATED {kind: 'same_as'}]->() WHERE NOT edge.id IN $edge_ids
DELETE edge;
