// As in a sign-in link, the secret travels in the fragment, and so into no server's log.
const prefix = '#invite=';

export function invitationUrl(server: string, secret: string): string {
  return `${server}/${prefix}${secret}`;
}

export function isInvitation(fragment: string): boolean {
  return fragment.startsWith(prefix);
}

/** It allows for the brackets, quotes and full stop that a link gathers in a mail or a chat. */
export function parseInvitation(link: string): { server: string; secret: string } | undefined {
  const [, server, secret] = /(https?:\/\/[^\s#]+)#invite=([\w-]+)/i.exec(link.slice(0, 4096)) ?? [];
  return server && secret ? { server, secret } : undefined;
}
