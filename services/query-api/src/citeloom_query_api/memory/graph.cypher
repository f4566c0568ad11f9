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
