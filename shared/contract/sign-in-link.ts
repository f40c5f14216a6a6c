// The secret travels in the fragment, which a browser sends to no server and so into no log.
const prefix = '#link=';

export function signInUrl(server: string, secret: string): string {
  return `${server.replace(/\/$/, '')}/${prefix}${secret}`;
}

export function secretIn(fragment: string): string | undefined {
  return fragment.startsWith(prefix) ? fragment.slice(prefix.length) : undefined;
}
