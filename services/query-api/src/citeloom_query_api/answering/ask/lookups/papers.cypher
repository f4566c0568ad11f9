// name: main_claims
// A document's claims, in its own order.
MATCH (:Item {workspace: $workspace, id: $document_id})-[:MAKES]->(c)
RETURN c.id AS id, c.text AS text
ORDER BY c.start;

// name: abstract_of_paper
MATCH (h:Item {workspace: $workspace, id: $header_id})
RETURN h.abstract AS abstract, coalesce(h.page, 1) AS page;

// name: datasets_of_paper
// Those that it evaluates on, the ones that most papers share first.
MATCH (:Item {workspace: $workspace, id: $id})-[:EVALUATES_ON]->(e)
RETURN e.id AS id, e.name AS name
ORDER BY e.sources DESC, name;

// name: papers_that_use
// The papers that use, or evaluate on, a method or a dataset in any of its sizes or versions.
MATCH (e:Entity {workspace: $workspace, family_key: $family_key})<-[:USES|EVALUATES_ON]-(p)
RETURN p.id AS paper_id, min(e.id) AS entity_id;
