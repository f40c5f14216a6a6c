/** What a scripted `write` puts in its file. */
export const written = 'made by the agent\n';

/** When a scripted quota is lifted, in seconds since 1970: a whole minute, since some programs give no more. */
export const quotaResetsAt = Math.ceil(Date.now() / 60_000) * 60 + 3 * 3600;

export function textOf(content) {
  return typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('\n');
}
