import { toCompact } from '../../../shared/contract/compact.js';
import { searchEndpoints } from '../../../shared/contract/schemas/search.js';
import { fitPage } from '../bounds.js';
import { serverTool, untrusted } from '../tool.js';

export const search = serverTool({
  name: 'search',
  title: 'Search messages',
  description: [
    "Find messages in your rooms whose text or files' names have all the words, newest first.",
    'If the result has next, pass it as after for more.',
  ],
  effect: 'reads',
  input: searchEndpoints['messages.search'].input,
  async run({ words, ...options }, { client, signal }) {
    const { messages, next: rest, indexing } = await client.search(words, { ...options, signal });
    const hits = messages.map((hit) => ({ ...toCompact(hit), name: hit.sender.name, at: hit.createdAt }));
    const { items, next } = fitPage(hits, ({ id }) => id, rest);
    return untrusted({ messages: items, next, indexing });
  },
});
