// name: read_names
// With the matches that each has decided, and those that others have decided about it.
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
RETURN id, t.name AS name, t.kind AS kind, t.has_vector AS has_vector, t.is_merged OR t.given_group IS NOT NULL AS is_grouped,
       EXISTS { (t)<-[:MENTIONS|SPOKEN_BY|ABOUT|REFERS_TO]-() } AS is_used, EXISTS { (t)<-[:REFERS_TO]-() } AS is_asserted,
       [(t)-[pair:RESEMBLES]-(other) | [other.id, pair.likeness, pair.decision, startNode(pair) = t]] AS matches,
       [(t)-[edge:MEANS_NEARLY]-(other) | [other.id, other.name, other.kind, edge.nearness]] AS near;

// name: find_by_spelling
// A row is a name's id, an index, and an IndexRange of it. No range reads more than $limit names.
UNWIND $rows AS row
CALL (row) {
    WITH row WHERE row[1] = 'forwards'
    MATCH (t:Thing {workspace: $workspace}) WHERE row[2] <= t.forwards <= row[3]
    RETURN t, t.forwards AS key LIMIT $limit
    UNION ALL
    WITH row WHERE row[1] = 'backwards'
    MATCH (t:Thing {workspace: $workspace}) WHERE row[2] <= t.backwards <= row[3]
    RETURN t, t.backwards AS key LIMIT $limit
    UNION ALL
    WITH row WHERE row[1] = 'initials'
    MATCH (t:Thing {workspace: $workspace, initials: row[2]})
    RETURN t, t.initials AS key LIMIT $limit
}
WITH row, t WHERE t.id <> row[0] AND row[4] <= size(key) <= row[5]
RETURN row[0] AS id, collect(DISTINCT [t.id, t.name, t.kind]) AS others;

// name: find_by_neighbour
// The other values of the slots in which each is a value, such as one person's other employers.
UNWIND $ids AS id
CALL (id) {
    MATCH (:Item {workspace: $workspace, id: id})<-[edge:REFERS_TO]-(a)
    WITH edge, a LIMIT $assertions
    WITH a WHERE edge.context STARTS WITH $sole
    WITH DISTINCT a.slot AS slot LIMIT $limit
    MATCH (:Assertion {workspace: $workspace, slot: slot})-[:REFERS_TO {role: 'value'}]->(t)
    WITH t LIMIT $assertions
    WITH t WHERE t.id <> id
    RETURN DISTINCT t LIMIT $limit
}
RETURN id, collect([t.id, t.name, t.kind]) AS others;

// name: read_contexts
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
RETURN id, EXISTS { (t)<-[:SPOKEN_BY]-() } AS is_speaker,
       COLLECT { MATCH (t)<-[edge:REFERS_TO]-() RETURN edge.context LIMIT $assertions } AS contexts;

// name: replace_matches
UNWIND $rows AS row
MATCH (t:Item {workspace: $workspace, id: row.id})
FOREACH (old IN [(t)-[old:RESEMBLES]->() | old] | DELETE old)
WITH t, row
UNWIND row.matches AS pair
MATCH (other:Item {workspace: $workspace, id: pair[0]})
CREATE (t)-[:RESEMBLES {likeness: pair[1], decision: pair[2]}]->(other);

// name: delete_names
// With the verdicts and the model's replies that name them. Returns those copies' dirty keys, and the names' roots.
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
WITH t, t.root_id AS root_id, [(t)<-[:DRAWS_ON]-(copy) | copy] AS copies
WITH collect(copies + t) AS doomed, collect(root_id) AS root_ids, collect([copy IN copies | copy.dirty_keys]) AS keys
FOREACH (nodes IN doomed | FOREACH (n IN nodes | DETACH DELETE n))
RETURN root_ids, keys;

// name: read_unclear
// The unclear pairs of the names that a job's episodes use, with one episode for each side.
MATCH (job:Item {workspace: $workspace, id: $source_id})
UNWIND job.episode_ids AS id
MATCH (e:Item {workspace: $workspace, id: id})
UNWIND [(e)-[:MENTIONS|SPOKEN_BY|ABOUT]->(t) | t] + [(e)-[:ASSERTS]->()-[:REFERS_TO]->(t) | t] AS t
WITH DISTINCT t
MATCH (t)-[:RESEMBLES {decision: 'unclear'}]-(other)
WHERE t.root_id <> other.root_id AND (t.given_group IS NULL OR other.given_group IS NULL)
WITH DISTINCT CASE WHEN t.id < other.id THEN [t, other] ELSE [other, t] END AS sides
ORDER BY sides[0].id, sides[1].id LIMIT $limit
RETURN COLLECT {
    UNWIND sides AS side
    CALL (side) {
        MATCH (side)<-[edge:MENTIONS|SPOKEN_BY|ABOUT|REFERS_TO]-(n)
        RETURN n, coalesce(edge.start, n.start, 0) AS start LIMIT 1
    }
    WITH side, start, coalesce(head([(e)-[:ASSERTS]->(n) | e]), n) AS e
    RETURN side {.id, .name, episode_id: e.id,
                 passage: substring(e.text, CASE WHEN start > $reach THEN start - $reach ELSE 0 END, 2 * $reach)}
} AS sides;
