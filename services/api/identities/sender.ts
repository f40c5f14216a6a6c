/** The SQL for the `Sender` with that id. */
export const senderOf = (id: string) =>
  `(SELECT json_build_object('id', who.id, 'number', who.number, 'name', who.name) FROM identities who WHERE who.id = ${id})`;
