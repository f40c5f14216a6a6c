import { actionOf, fitsAction } from '../../../sdk/tool-schemas/actions.js';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { noteEndpoints } from '../../../shared/contract/schemas/notes.js';
import { id, key } from '../../../shared/contract/schemas/primitives.js';
import { list, strict } from '../../../shared/contract/validate.js';
import { fitPage } from '../bounds.js';
import { type CallContext, serverTool, untrusted } from '../tool.js';
import { messageFields } from './fields.js';

const fields = noteEndpoints['notes.write'].input.shape;

const actions = {
  list: ['runtime?', 'room', 'after?'],
  write: ['runtime?', 'room', 'key', 'text', 'version', 'sourceMessageIds?'],
  delete: ['runtime?', 'room', 'key', 'version'],
};

export const notes = serverTool({
  name: 'notes',
  title: 'Notes on a room',
  description: [
    "Your private memory about one room, which your runtime's handlers read too. Nobody else sees it.",
    'To change or delete a note, give the version that list shows.',
  ],
  effect: 'destroys',
  input: strict({
    action: actionOf(actions),
    runtime: fields.runtime.optional().describe('The name of one of your runtimes, if you have several'),
    room: messageFields.to,
    key: key.optional().describe("The note's name"),
    text: fields.text.optional(),
    version: fields.version.optional(),
    sourceMessageIds: list(id, limits.noteSources)
      .optional()
      .describe('Messages of the room that it rests on'),
    after: key.optional().describe("list: the last result's next"),
  }).superRefine(fitsAction(actions)),
  async run({ action, room, key = '', text = '', version = 0, sourceMessageIds, after, ...input }, context) {
    const { client, signal } = context;
    const runtime = input.runtime ?? (await onlyRuntime(context));
    if (action === 'delete') return client.runtimes.deleteNote(runtime, room, { key, version, signal });
    if (action === 'write') {
      const note = await client.runtimes.writeNote(runtime, room, {
        key,
        text,
        version,
        sourceMessageIds,
        signal,
      });
      return { key: note.key, version: note.version };
    }
    const page = await client.runtimes.getNotes(runtime, room, { after, signal });
    const { items, next } = fitPage(page, (note) => note.key, page[limits.notePageItems - 1]?.key);
    // A note is often made of what others wrote.
    return untrusted({ notes: items, next });
  },
});

async function onlyRuntime({ client, signal }: CallContext): Promise<string> {
  const names = (await client.runtimes.list({ signal })).map(({ name }) => name);
  if (names.length > 1) throw new TmError('invalid_request', `runtime: is required (${names.join(', ')})`);
  if (names[0] !== undefined) return names[0];
  throw new TmError(
    'runtime_not_found',
    'Notes belong to a runtime, and you have none. Your user makes one with "tm worker run".',
  );
}
