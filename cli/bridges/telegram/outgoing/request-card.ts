// A request as messages. Its buttons stand under the last, so that none is offered before all is shown.
import type { InlineKeyboardButton } from '@grammyjs/types';
import type { PersonRequest } from '../../../../shared/contract/schemas/requests.js';
import { visibleLine } from '../../../../shared/text/visible.js';
import { describeWish, showAction } from '../../../../shared/words/requests.js';
import { writePress } from '../chat/buttons.js';
import { fromMarkdown } from '../text/markdown.js';
import { inert, rich } from '../text/rich.js';
import { type Piece, textFile, textPieces } from './pieces.js';

const mostMessages = 5;
const permissionLabels: Record<string, string> = { allow: 'Allow', always: 'Always', deny: 'Deny' };

export function cardPieces({ agent, about, action, choices, allowText, text }: PersonRequest): Piece[] {
  if (!action) {
    const how =
      choices.length === 0 ? 'Reply to answer.' : allowText ? 'Choose, or reply in your own words.' : '';
    const asks = inert(`${visibleLine(agent.name)} asks:`, { bold: true });
    return textPieces(rich(asks, '\n\n', fromMarkdown(text), '\n\n', { text: how, italic: true }));
  }
  const shown = showAction(action);
  const wish = inert(describeWish(agent, about, shown), { bold: true });
  const parts = shown.parts.map(({ label, lines, isDiff }) => [
    label ? `\n${label}:\n` : '\n',
    { text: lines.join('\n'), pre: isDiff ? 'diff' : '' },
  ]);
  const how = {
    text: `Always allows ${shown.always} for the rest of the thread. To give a reason, reply "deny" and the reason.`,
    italic: true,
  };
  const whole = textPieces(rich(wish, parts, '\n', how));
  if (whole.length <= mostMessages) return whole;
  // No start of it is shown, which could pass for all of it.
  const tooLong = '\nIt is too long for messages. Read all of it in request.txt, above.\n';
  return [textFile('request.txt', text), ...textPieces(rich(wish, tooLong, how))];
}

export function cardButtons({ messageId, action, choices }: PersonRequest): InlineKeyboardButton[][] {
  const buttons = choices.map((name, choice) => ({
    text: (action && permissionLabels[name]) || visibleLine(name),
    callback_data: writePress({ request: messageId, choice }),
  }));
  return action ? [buttons] : buttons.map((button) => [button]);
}
