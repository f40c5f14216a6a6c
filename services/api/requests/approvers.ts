// Who may approve for a runtime: the people that its policy names, or else its agent's owner.

/** The SQL for their ids, given a row of `runtimes` named `r`. */
export const approverIds = `ARRAY(
  SELECT person.id FROM jsonb_array_elements_text(CASE WHEN r.policy -> 'approvers' <> '[]' THEN r.policy -> 'approvers'
    ELSE jsonb_build_array((SELECT owner_id FROM identities WHERE id = r.agent_id)) END) named
  CROSS JOIN LATERAL (
    SELECT id, kind FROM identities WHERE number = named
    UNION ALL SELECT id, kind FROM identities WHERE id = CASE WHEN length(named) = 36 THEN named::uuid END) person
  WHERE person.kind = 'human')`;
