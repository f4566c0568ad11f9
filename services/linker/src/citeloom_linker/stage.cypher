// name: record_paper
// A header's paper depends on that header alone, so no other source ever has to change this.
MATCH (d:Item {workspace: $workspace, id: $source_id})
SET d.paper_id = head([(d)-[:HAS_HEADER]->()-[:REFERS_TO]->(p) | p.id]);
