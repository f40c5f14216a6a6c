// What a notifier is told, by flags or by tm.yaml. An address is as secret as a password, so no error repeats it.
import { TmError } from '../../../shared/contract/errors.js';
import { type NewsKind, newsKinds } from '../../../shared/contract/news-kinds.js';
import { describeUnknown } from '../../../shared/contract/validate.js';

export const services = ['ntfy', 'slack', 'webhook'] as const;
export type Service = (typeof services)[number];

export const secretVariable = 'TM_WEBHOOK_SECRET';

/** An address or a secret may be `$NAME`, for that variable's value. */
export interface NotifyFlags extends Partial<Record<Service, string>> {
  secret?: string;
  on?: string[];
  name?: string;
  withText?: boolean;
}

export interface Destination {
  service: Service;
  /** With no user and password, which are in `authorization`. */
  url: URL;
  authorization?: string;
  signingKey?: Buffer;
}

export interface NotifySettings extends Destination {
  name: string;
  on?: NewsKind[];
  withText: boolean;
}

const refuse = (message: string) => new TmError('usage', message);

export const variableIn = (value = '') => /^\$([A-Za-z_]\w*)$/.exec(value)?.[1];

function valueOf(given: string): string {
  const variable = variableIn(given);
  const value = variable ? process.env[variable] : given;
  if (!value) throw refuse(`$${variable} is not set.`);
  return value.trim();
}

export function settingsOf(flags: NotifyFlags): NotifySettings {
  const [service, second] = services.filter((each) => flags[each] !== undefined);
  if (!service || second) throw refuse('Give one of --ntfy, --slack and --webhook, with its URL.');
  if (flags.secret !== undefined && service !== 'webhook')
    throw refuse('Only --webhook is signed with a secret.');
  const unknown = flags.on?.find((kind) => !newsKinds.includes(kind as NewsKind));
  if (unknown !== undefined) throw refuse(`--on has an ${describeUnknown('kind', unknown, newsKinds)}.`);
  return {
    service,
    ...addressOf(service, valueOf(flags[service] || ' ')),
    signingKey: service === 'webhook' ? signingKeyOf(flags.secret) : undefined,
    name: flags.name ?? service,
    on: flags.on as NewsKind[] | undefined,
    withText: flags.withText ?? false,
  };
}

function addressOf(service: Service, text: string): Pick<Destination, 'url' | 'authorization'> {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw refuse(`--${service} needs a URL that begins with https:// or http://.`);
  if (service === 'ntfy' && !/\/[\w-]{1,64}$/.test(url.pathname))
    throw refuse(
      '--ntfy needs the URL of a topic, as in https://ntfy.sh/TOPIC. A topic has up to 64 letters, digits, "-" and "_".',
    );
  const login = `${url.username}:${url.password}`;
  url.username = url.password = '';
  const bytes = login.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return { url, authorization: login === ':' ? undefined : `Basic ${btoa(bytes)}` };
}

function signingKeyOf(given = `$${secretVariable}`): Buffer {
  const mend = `To make one: export ${secretVariable}="whsec_$(openssl rand -base64 32)"`;
  const variable = variableIn(given);
  if (variable && !process.env[variable])
    throw refuse(`A webhook is signed with a secret, and $${variable} is not set. ${mend}`);
  const key = Buffer.from(/^(?:whsec_)?([A-Za-z\d+/]+={0,2})$/.exec(valueOf(given))?.[1] ?? '', 'base64');
  if (key.length < 24)
    throw refuse(`A webhook's secret is "whsec_" and at least 24 bytes in base64. ${mend}`);
  return key;
}
