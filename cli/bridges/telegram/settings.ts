import { TmError } from '../../../shared/contract/errors.js';

export const tokenVariable = 'TM_TELEGRAM_TOKEN';
export const defaultApiRoot = 'https://api.telegram.org';

const tokenForm = /^\d{1,20}:[\w-]{10,}$/;

/** The name of a bot's position on the server, from the public half of its token. */
export const readerOf = (token: string) => `telegram-${token.slice(0, token.indexOf(':'))}`;

export function readerIn(env: NodeJS.ProcessEnv): string | undefined {
  const token = env[tokenVariable]?.trim() ?? '';
  return tokenForm.test(token) ? readerOf(token) : undefined;
}

/** From the environment, since an argument would show in the list of processes. */
export function botToken(env: NodeJS.ProcessEnv): string {
  const token = env[tokenVariable]?.trim() ?? '';
  if (tokenForm.test(token)) return token;
  throw new TmError(
    'invalid_config',
    token === ''
      ? `Set ${tokenVariable} to your bot's token. In Telegram, @BotFather gives one for /newbot.`
      : `${tokenVariable} is no bot's token, which is digits, a colon and about 35 more characters, with no quotes.`,
  );
}

export const apiRootRule = `must be an http or https address with no token in it, such as ${defaultApiRoot}`;

/** With no trailing slash; nothing if it breaks the rule. */
export function parseApiRoot(address: string): string | undefined {
  if (!/^https?:\/\/[^\s@?#]+$/i.test(address) || !URL.canParse(address)) return undefined;
  const { origin, pathname } = new URL(address);
  return /\d:/.test(pathname) ? undefined : origin + pathname.replace(/\/+$/, '');
}
