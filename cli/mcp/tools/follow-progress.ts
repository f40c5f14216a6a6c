import type { ProgressEntry } from '../../../sdk/client/progress.js';
import { quote } from '../../../shared/text/text.js';
import type { CallContext } from '../tool.js';

const reportEveryMs = 250;
const shownChars = 300;

/** Tells the host the latest of a question's progress, a few times a second at most. `stop` returns the last. */
export function followProgress(
  messageId: string,
  { client, report }: CallContext,
): { stop: () => string | undefined } {
  const over = new AbortController();
  let [latest, said] = [undefined as string | undefined, ''];
  let due: NodeJS.Timeout | undefined;

  function describe(entry: ProgressEntry): string | undefined {
    said = entry.type === 'text' ? (said + entry.text).slice(-shownChars) : '';
    if (entry.type === 'step') return entry.phase === 'start' ? (entry.title ?? 'A step') : undefined;
    return entry.type === 'note' ? entry.text : said || undefined;
  }

  async function follow(): Promise<void> {
    for await (const entry of client.progress(messageId, { signal: over.signal })) {
      const words = describe(entry);
      if (words === undefined) continue;
      latest = quote(words, 2 * shownChars);
      due ??= setTimeout(() => {
        due = undefined;
        report(`running: ${latest}`);
      }, reportEveryMs);
    }
  }

  // The wait for the answer reports whatever is wrong.
  follow().catch(() => undefined);
  return {
    stop() {
      over.abort();
      clearTimeout(due);
      return latest;
    },
  };
}
