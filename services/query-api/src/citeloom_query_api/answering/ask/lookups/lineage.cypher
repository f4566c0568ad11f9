// name: look_alikes_of_method
// The methods whose descriptions are like that of one method.
MATCH (:Item {workspace: $workspace, id: $id})-[edge:SIMILAR_TO]-(e)
RETURN e.id AS id, e.name AS name, e.paper_id AS paper_id, coalesce(edge.terms, []) AS terms
ORDER BY edge.score DESC, id;
