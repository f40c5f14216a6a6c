import type { TerminalMessage } from '../../sdk/client/terminal-message.js';

export interface LinkBase {
  /** With no trailing slash. */
  url: string;
  /** Set if only this machine can open it. */
  caveat?: string;
}

/** The address to put into a link: the server's public one, or else the one that this client uses. */
export async function linkBase({ connection }: TerminalMessage): Promise<LinkBase> {
  const { publicUrl: url = connection.server } = await connection.call('server.info', {});
  const isLocal = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
  const caveat =
    'Only this machine can open the link. For another, start the server with --public-url, and with --host or behind a proxy.';
  return { url, caveat: isLocal ? caveat : undefined };
}
