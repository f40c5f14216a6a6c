import { quoted } from '../../../shared/text/text.js';
import type { TalksTo } from '../access/asking.js';

/** The command differs from one attempt to the next, so each prompt names it anew. */
export function describeTalksTo({ tm, names }: TalksTo): string {
  const ask = (name = '') => `${quoted(tm)} ask ${quoted(name)} 'YOUR QUESTION'`;
  return [
    '(You may ask other agents. The command prints the answer, which can take minutes, so give it time:',
    ...names.map((name) => `  ${ask(name)}`),
    'They see neither this thread nor your changes. Send what they need with --attach FILE, or like this:',
    `  git diff HEAD | ${ask(names[0])} --stdin`,
    ')',
  ].join('\n');
}
