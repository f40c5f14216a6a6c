// The bridge that `telegram:` asks for.
import { describeUnknown } from '../../../shared/contract/validate.js';
import {
  apiRootRule,
  defaultApiRoot,
  parseApiRoot,
  readerIn,
  tokenVariable,
} from '../../bridges/telegram/settings.js';
import { faultAt } from './entry-rules.js';
import type { UpFile } from './schema.js';
import type { WantedBridge } from './wanted.js';

export function telegramBridge({ telegram, agents }: UpFile): WantedBridge[] {
  if (telegram === undefined) return [];
  const names = Object.keys(agents);
  const { agent = names[0], apiRoot: address = defaultApiRoot } = telegram ?? {};
  if (agent !== undefined && !names.includes(agent))
    throw faultAt(['telegram', 'agent'], describeUnknown('agent', agent, names));
  const apiRoot = parseApiRoot(address);
  if (!apiRoot) throw faultAt(['telegram', 'apiRoot'], apiRootRule);
  const reader = readerIn(process.env);
  return [
    {
      name: 'telegram',
      summary: `let the chat that you pair ask and approve in your name, through ${apiRoot}`,
      args: [
        'telegram',
        'run',
        `--api-root=${apiRoot}`,
        ...(agent === undefined ? [] : [`--agent=${agent}`]),
      ],
      env: {},
      variables: [tokenVariable],
      reach: [apiRoot],
      ...(reader && { reader }),
    },
  ];
}
