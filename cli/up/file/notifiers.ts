// The entries under `notify`, as runs of `tm notify run`.
import { hash } from 'node:crypto';
import { newsKinds } from '../../../shared/contract/news-kinds.js';
import {
  type NotifySettings,
  secretVariable,
  settingsOf,
  variableIn,
} from '../../bridges/notify/settings.js';
import { faultAt } from './entry-rules.js';
import type { NotifyEntry, UpFile } from './schema.js';
import type { WantedBridge } from './wanted.js';

export function wantedNotifiers({ notify = [] }: UpFile): WantedBridge[] {
  const names = new Set<string>();
  return notify.map((entry, index) => {
    let settings: NotifySettings;
    try {
      settings = settingsOf(entry);
    } catch (error) {
      throw faultAt(['notify', index], error);
    }
    if (names.has(settings.name) || settings.name === 'telegram')
      throw faultAt(['notify', index], `the name "${settings.name}" is taken. Give it a "name" of its own`);
    names.add(settings.name);
    return toBridge(entry, settings);
  });
}

function toBridge(entry: NotifyEntry, { service, name, url, on, withText }: NotifySettings): WantedBridge {
  const [env, variables]: [WantedBridge['env'], string[]] = [{}, []];
  function hidden(value: string, carrier: string): string {
    const variable = variableIn(value);
    if (variable) variables.push(variable);
    else env[carrier] = value;
    return `$${variable ?? carrier}`;
  }
  const address = entry[service] as string;
  const args = [
    `--${service}=${hidden(address, 'TM_NOTIFY_URL')}`,
    `--name=${name}`,
    service === 'webhook' && `--secret=${hidden(entry.secret ?? `$${secretVariable}`, secretVariable)}`,
    on && `--on=${on.join(',')}`,
    withText && '--with-text',
  ].filter((arg) => typeof arg === 'string');
  const where = variableIn(address) ? `${address} (${url.host})` : url.host;
  return {
    name,
    summary: `notify ${where} of ${on?.join(', ') ?? 'everything'}${withText ? ", with the messages' text" : ''}`,
    args: ['notify', 'run', ...args],
    env,
    variables,
    reader: name,
    reach: [
      hash('sha256', `${service} ${address}`),
      ...variables.map((variable) => `$${variable}`),
      ...(on ?? newsKinds),
      ...(withText ? ['text'] : []),
    ],
  };
}
