// name: read_closest
// The texts that may be joined, with their lists. It is one row of lists, since the driver takes long over each row.
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
WHERE t.wording IS NOT NULL
RETURN collect([id, t.generation, t.wording, t.closest_ids, t.closest_generations, t.closest_weights]) AS texts;

// name: read_wordings
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
WHERE t.wording IS NOT NULL
RETURN collect([id, t.generation, t.wording]) AS texts;

// name: join_texts
// A text loses its edge to one that has left its list. Edges between memory and the library are on no list.
CALL () {
    UNWIND $lists AS list
    MATCH (t:Item {workspace: $workspace, id: list.id})
    SET t.closest_ids = list.closest_ids, t.closest_generations = list.closest_generations,
        t.closest_weights = list.closest_weights
    WITH t, list
    MATCH (t)-[edge:RELATES_TO]-(other)
    WHERE NOT other.id IN list.closest_ids AND (other:Memory) = (t:Memory)
    DELETE edge
}
UNWIND $edges AS row
MATCH (one:Item {workspace: $workspace, id: row.from})
MATCH (other:Item {workspace: $workspace, id: row.to})
MERGE (one)-[edge:RELATES_TO]->(other)
SET edge.weight = row.weight;
