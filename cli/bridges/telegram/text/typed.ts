// What a person typed. Their app has taken the marks off code and links, which an agent needs again.
import type { Message, MessageEntity } from '@grammyjs/types';
import { toStorable } from '../../../../shared/text/text.js';

export function typedText({ text, caption, entities, caption_entities }: Message): string {
  const whole = text ?? caption ?? '';
  let [written, done] = ['', 0];
  for (const entity of entities ?? caption_entities ?? []) {
    const end = entity.offset + entity.length;
    const marked = entity.offset >= done && mark(entity, whole.slice(entity.offset, end));
    if (!marked) continue;
    written += whole.slice(done, entity.offset);
    const isBlock = entity.type === 'pre';
    if (isBlock && /[^\n]$/.test(written)) written += '\n';
    written += marked + (isBlock && end < whole.length && whole[end] !== '\n' ? '\n' : '');
    done = end;
  }
  return toStorable(written + whole.slice(done));
}

function mark(entity: MessageEntity, text: string): string | undefined {
  if (entity.type === 'text_link') return `[${text}](${entity.url})`;
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const ticks = '`'.repeat(longestRun + 1);
  if (entity.type === 'code') return longestRun > 0 ? `${ticks} ${text} ${ticks}` : `\`${text}\``;
  const fence = ticks.padEnd(3, '`');
  return entity.type === 'pre'
    ? `${fence}${entity.language ?? ''}\n${text.replace(/\n$/, '')}\n${fence}`
    : undefined;
}
