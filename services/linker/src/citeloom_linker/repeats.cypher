// name: place_repeated_references
// Points each new reference of a source at the paper of an earlier one that tells the rules of identity all that it does.
// Returns the keys of those and of the source's other records, and the stubs that a repeat describes in other words.
MATCH (d:Item {workspace: $workspace, id: $source_id})-[:HAS_HEADER]->(h)
UNWIND [h] + [(h)-[:HAS_REFERENCE|AMENDS]->(r) | r] AS r
WITH r, CASE WHEN r:Reference AND NOT (r)-[:REFERS_TO]->() THEN head(COLLECT {
    MATCH (twin:Record {workspace: $workspace, own_key: r.own_key})
    WHERE twin:Reference AND all(field IN $fields WHERE coalesce(twin[field], '') = coalesce(r[field], ''))
      AND (coalesce(twin.doi, twin.locator) IS NOT NULL OR coalesce(r.doi, r.locator) IS NULL)
    MATCH (twin)-[:REFERS_TO]->(p)
    RETURN p LIMIT 1
}) END AS p
WITH collect({record: r, paper: p}) AS placed
CALL (placed) {
    UNWIND placed AS each
    WITH each.record AS r, each.paper AS p WHERE p IS NOT NULL
    CREATE (r)-[:REFERS_TO]->(p)
    WITH r, p WHERE NOT p.in_library AND any(field IN $described WHERE coalesce(r[field] <> p[field], r[field] IS NOT NULL))
    RETURN collect(DISTINCT p.id) AS reworded_ids
}
RETURN reworded_ids, [each IN placed WHERE each.paper IS NOT NULL | each.record.dirty_keys] AS repeated,
       [each IN placed WHERE each.paper IS NULL | each.record.dirty_keys] AS others;

// name: place_repeated_mentions
// Points each new mention of a source at the entity of an earlier one that is like it in every way, if no count matters:
// its name has one meaning, and it votes only for what the entity has already. Returns keys as the other does.
MATCH (m:Evidence {workspace: $workspace, source_id: $source_id})
WHERE m:Mention
WITH m, m.entity_key IS NULL AND m.owner_key IS NULL AND NOT m.name_key IN $special_keys AND NOT $source_id IN $pinned AS is_plain
WITH m, is_plain, CASE WHEN is_plain THEN head(COLLECT {
    MATCH (twin:Mention {workspace: $workspace, name_key: m.name_key})
    WHERE twin.entity_key IS NOT NULL AND all(field IN $fields WHERE coalesce(twin[field], '') = coalesce(m[field], ''))
    WITH twin LIMIT 1
    MATCH (twin)-[:REFERS_TO]->(e)
    WHERE NOT twin.source_id IN $pinned AND NOT twin.entity_key IN $special_keys
      AND m.name = e.name AND (m.expansion IS NULL OR size(e.aliases) = 1)
      AND CASE WHEN m.type IS NULL THEN e.type IS NOT NULL OR m.kind = e.kind ELSE m.type = e.type AND m.kind = e.kind END
    CALL (m) {
        MATCH (other:Mention {workspace: $workspace, name_key: m.name_key})
        RETURN count(DISTINCT other.entity_key) AS meanings
    }
    WITH e, twin WHERE meanings = 1
    RETURN {entity: e, key: twin.entity_key}
}) END AS found
WITH collect({mention: m, found: found}) AS placed
CALL (placed) {
    UNWIND placed AS each
    WITH each.mention AS m, each.found.entity AS e, each.found.key AS key WHERE e IS NOT NULL
    CREATE (m)-[:REFERS_TO]->(e)
    SET m.entity_key = key, e.sources = e.sources + 1
}
RETURN [each IN placed WHERE each.found IS NOT NULL | each.mention.dirty_keys] AS repeated,
       [each IN placed WHERE each.found IS NULL | each.mention.dirty_keys] AS others;
