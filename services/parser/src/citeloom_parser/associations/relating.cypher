// name: read_closest
// The texts that may be joined, each with those of its closest that have not been erased or replaced since.
UNWIND $ids AS id
MATCH (t:Item {workspace: $workspace, id: id})
WHERE t.wording IS NOT NULL
RETURN id, t.generation AS generation, t.wording AS wording, COLLECT {
    UNWIND range(0, coalesce(size(t.closest_ids), 0) - 1) AS i
    MATCH (other:Item {workspace: $workspace, id: t.closest_ids[i]})
    WHERE other.generation = t.closest_generations[i] AND other.wording IS NOT NULL
    RETURN [other.id, other.generation, other.wording, t.closest_weights[i]]
} AS closest;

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
