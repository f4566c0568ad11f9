// name: coauthor_graph
// Each author, with their papers and co-authors.
MATCH (author:Entity {workspace: $workspace, type: 'Author'})
WITH author, [(author)-[:WROTE]->(p) WHERE NOT coalesce(p.document_ids[0], '') IN $hidden | p.id] AS paper_ids
WHERE size(paper_ids) > 0
RETURN author {.id, .name} AS author, paper_ids,
       COLLECT { MATCH (author)-[edge:COAUTHOR]->(other) WHERE edge.paper_id IN paper_ids RETURN DISTINCT other.id } AS coauthor_ids
ORDER BY author.id;

// name: citations_across
// How often some papers cite the rest of the library, and are cited by it.
UNWIND $groups AS paper_ids
RETURN COUNT {
    UNWIND paper_ids AS id
    MATCH (:Item {workspace: $workspace, id: id})-[:CITES]->(other {in_library: true}) WHERE NOT other.id IN paper_ids
} AS cites_others, COUNT {
    UNWIND paper_ids AS id
    MATCH (:Item {workspace: $workspace, id: id})<-[:CITES]-(other) WHERE NOT other.id IN paper_ids
} AS cited_by_others;

// name: affiliation_history
// Where an author was, by the bylines of their papers, earliest first.
MATCH (:Item {workspace: $workspace, id: $id})-[edge:AFFILIATED_WITH]->(institution)
MATCH (p:Item {workspace: $workspace, id: edge.paper_id})
WHERE NOT coalesce(p.document_ids[0], '') IN $hidden
WITH institution, edge, p ORDER BY p.first_date, p.id
RETURN institution {.id, .name} AS institution, min(edge.year) AS first_year, max(edge.year) AS last_year,
       collect(p {.id, .title, .year}) AS papers
ORDER BY first_year, last_year, institution.name;
