/** A dump's identities have these in place of their random tokens. */
export const tokenOf = (name) => `token-of-${name}`;

/** All that the dump's person and agent can read. */
export async function readAsUsers(server) {
  const [me, bot] = ['Me', 'Bot'].map((name) => server.client(tokenOf(name)));
  const rooms = await me.rooms.list();
  const pages = await Promise.all(rooms.map(({ id }) => me.getHistory(id, { limit: 100 })));
  const messages = pages.flatMap((page) => page.messages);
  const asked = messages.filter(
    ({ attention, sender }) => attention?.kind === 'question' && sender.name === 'Me',
  );
  const statuses = await Promise.all(asked.map(({ messageId }) => me.status(messageId)));
  return {
    identities: [await me.whoami(), await bot.whoami()],
    tokens: await bot.tokens.list(),
    contacts: [await me.contacts.list(), await bot.contacts.list()],
    rooms,
    messages,
    outcomes: statuses.map(({ messageId, state, reply }) => ({ messageId, state, reply })),
    policy: (await bot.runtimes.inspect('assistant')).policy,
    stats: await bot.runtimes.stats('assistant'),
    log: await bot.runtimes.log('assistant'),
    notes: await bot.runtimes.getNotes('assistant', 'Me'),
    schedules: await me.schedules.list(),
    projects: await me.connection.call('projects.list', {}),
  };
}
