// name: renew_lease
// Takes the owner's lock, and gives no row if the lease has passed to another replica or the owner is being erased.
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
SET owner.id = owner.id
WITH owner WHERE owner.lease = $lease AND NOT coalesce(owner.erasing, false)
SET owner.leased_until = datetime.realtime() + duration({seconds: $seconds})
RETURN owner.id AS id;

// name: update_owner
MATCH (owner:Item {workspace: $workspace, id: $owner_id})
SET owner += $properties;

// name: read_ids
// The backtick is the character after the underscore, so this is a range of the id index.
MATCH (n:Item {workspace: $workspace}) WHERE n.id > $after AND n.id < $kind + '_' + $user + '`'
WITH n.id AS id ORDER BY n.workspace, n.id LIMIT $limit
RETURN collect(id) AS ids;
