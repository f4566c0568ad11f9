// name: read_head
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
RETURN owner.communities_token AS token, owner.last_community AS last_number, owner.repaired_degree AS repaired_degree;

// name: read_communities
// Erasing a member deletes its edge, so a wrong count of edges shows the erasure.
MATCH (c:Community {workspace: $workspace, user_key: $user}) WHERE c.position > ''
RETURN collect([
    c.id, c.level, c.token, head([(c)-[:IN_COMMUNITY]->(parent) | parent.id]),
    c.members = 0 OR c.members <> COUNT { (c)<-[:IN_COMMUNITY]-() }
]) AS communities;

// name: read_members
// A source's weighted edges are stored on its IN_COMMUNITY edge, and so are erased with it.
UNWIND $ids AS id
MATCH (c:Item {workspace: $workspace, id: id})
RETURN id, [(c)<-[edge:IN_COMMUNITY]-(member) | [member.id, edge.tied_ids, edge.weights]] AS members;

// name: write_communities
// The drift adds up until the community is summarised.
UNWIND $rows AS row
MERGE (c:Item {workspace: $workspace, id: row.id})
WITH c, row, coalesce(c.drift, 0) + row.drift AS drift
SET c:Community:Memory, c += row.properties, c.drift = drift,
    c.is_due = coalesce(c.is_due, false) OR drift > $drift_share * row.properties.size;

// name: place
// With no community, the node only leaves the one that it was in.
UNWIND $rows AS row
MATCH (member:Item {workspace: $workspace, id: row.id})
FOREACH (old IN [(member)-[old:IN_COMMUNITY]->() | old] | DELETE old)
WITH member, row
MATCH (c:Item {workspace: $workspace, id: row.community_id})
CREATE (member)-[edge:IN_COMMUNITY]->(c)
SET edge = row.properties;

// name: delete_communities
UNWIND $rows AS row
MATCH (c:Item {workspace: $workspace, id: row.id})
DETACH DELETE c;
