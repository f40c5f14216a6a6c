// The addresses inside the console. Links from elsewhere lead to them, so each keeps working.
// They are fragments, which a browser sends to no server.
const place = (...parts: (string | undefined)[]) =>
  `#/${parts.flatMap((part) => (part === undefined ? [] : encodeURIComponent(part.toWellFormed()))).join('/')}`;

export const places = {
  home: () => place('home'),
  room: (roomId: string) => place('conversations', roomId),
  message: (roomId: string, messageId: string) => place('conversations', roomId, messageId),
  search: (words = '', roomId?: string) => place('search', words, roomId),
  runtime: (runtimeId: string) => place('runtimes', runtimeId),
  /** The work on a message. Name the runtime, if it is known, since several may have taken it. */
  job: (messageId: string, runtimeId?: string) => place('jobs', messageId, runtimeId),
  project: (projectId: string) => place('projects', projectId),
  /** What was committed for a project, or in the thread of a message. */
  changes: (id: string, runtimeId?: string) => place('changes', id, runtimeId),
};

/** The parts of a place. One that cannot be decoded is taken as it stands. */
export function partsOf(fragment: string): string[] {
  if (!fragment.startsWith('#/')) return [];
  return fragment.slice(2).split('/').map(decoded);
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
