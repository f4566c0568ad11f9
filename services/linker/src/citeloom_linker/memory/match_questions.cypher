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
