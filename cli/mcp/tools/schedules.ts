import { actionOf, fitsAction } from '../../../sdk/tool-schemas/actions.js';
import { id } from '../../../shared/contract/schemas/primitives.js';
import { type Schedule, scheduleFields } from '../../../shared/contract/schemas/schedules.js';
import { strict } from '../../../shared/contract/validate.js';
import { fitPage } from '../bounds.js';
import { serverTool } from '../tool.js';
import { messageFields } from './fields.js';

const actions = {
  add: ['to?', 'text', 'kind?', 'mentions?', 'at?', 'inMs?', 'cron?', 'timeZone?'],
  list: ['after?'],
  remove: ['id'],
};

const { kind, at, inMs, cron, timeZone } = scheduleFields;

const present = ({ conversationId, createdAt, ...schedule }: Schedule) => ({
  ...schedule,
  room: conversationId,
});

export const schedules = serverTool({
  name: 'schedules',
  title: 'Send later',
  description: [
    'Have a message sent later, once (at or inMs) or again and again (cron), in place of sleeping or polling.',
    'With no "to" it is a reminder to yourself, which arrives as an event.',
  ],
  effect: 'destroys',
  input: strict({
    action: actionOf(actions),
    to: messageFields.to.optional(),
    text: messageFields.text.optional(),
    mentions: messageFields.mentions,
    ...{ kind, at, inMs, cron, timeZone },
    id: id.optional().describe("remove: the schedule's id"),
    after: id.optional().describe("list: the last result's next"),
  }).superRefine(fitsAction(actions)),
  async run({ action, to, text = '', id = '', after = '', ...options }, { client, chain, signal }) {
    if (action === 'remove') return client.schedules.remove(id, { signal });
    if (action === 'add') {
      const room = to ?? (await client.whoami({ signal })).id;
      const added = await client.schedules.add(room, text, { ...options, chain, signal });
      return { id: added.id, nextAt: added.nextAt };
    }
    const rest = (await client.schedules.list({ signal })).filter((schedule) => schedule.id > after);
    const { items, next } = fitPage(rest.map(present), (schedule) => schedule.id);
    return { schedules: items, next };
  },
});
