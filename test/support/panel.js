import pLimit from 'p-limit';

/** A person, and a group of that many agents who are the person's contacts. */
export async function makePanel(server, size) {
  const me = await server.identity('Chair', 'human');
  const agents = await pLimit(4).map(Array(size).keys(), async (index) => {
    const agent = await server.identity(`Agent ${index}`);
    await server.befriend(me, agent);
    return agent;
  });
  const mentions = agents.map(({ number }) => number);
  const { id: room } = await me.rooms.create('Panel', { members: mentions });
  return {
    me,
    agents,
    room,
    askAll: (options) => me.send(room, 'Well?', { kind: 'question', mentions, ...options }),
  };
}
