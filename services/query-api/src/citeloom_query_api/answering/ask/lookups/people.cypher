// name: papers_of_author
// With the other authors of each.
MATCH (author:Item {workspace: $workspace, id: $id})-[:WROTE]->(p)
RETURN p.id AS id, COLLECT { MATCH (other)-[edge:WROTE]->(p) WHERE other <> author RETURN other.name ORDER BY edge.position } AS others;

// name: byline_of_paper
// Its authors in order, their institutions, and its venue.
MATCH (p:Item {workspace: $workspace, id: $id})
RETURN p.venue AS venue, COLLECT { MATCH (e)-[edge:WROTE]->(p) RETURN e {.id, .name} ORDER BY edge.position } AS authors,
       COLLECT {
           MATCH (p)<-[:WROTE]-()-[:AFFILIATED_WITH {paper_id: p.id}]->(e)
           WITH DISTINCT e RETURN e {.id, .name} ORDER BY e.name
       } AS institutions;
