// Counts the words of each question, and keeps the room's running total in a note.
//   tm worker run words --handler examples/agents/message-handler.mjs

/** @param {import('@terminal-message/sdk').Job} job */
export async function handle({ message, context }) {
  const words = message.payload.text.match(/\S+/g)?.length ?? 0;
  const note = (await context.notes()).find(({ key }) => key === 'total');
  const total = Number(note?.text ?? 0) + words;
  return {
    reply: `Words: ${words}. In this room so far: ${total}.`,
    // Committed with the reply or not at all, so a retry never counts a question twice.
    note: {
      key: 'total',
      text: String(total),
      version: note?.version ?? 0,
      sourceMessageIds: [message.messageId],
    },
    usage: { modelCalls: 0, inputTokens: 0, outputTokens: 0 },
  };
}
