// One question on a screen, from its wait to its end: why it waits, its progress, and its requests.
import type { ProgressEntry } from '../../sdk/client/progress.js';
import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { isOpen } from '../../sdk/client/wait.js';
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { describeSpan } from '../output/format.js';
import { describeState } from '../output/questions.js';
import type { Screen } from '../screen/screen.js';
import { Transcript } from '../screen/transcript.js';
import type { Prompts } from './prompts.js';

const spinner = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const spinMs = 120;
const liveRows = 12;

export interface Following {
  client: TerminalMessage;
  screen: Screen;
  prompts: Prompts;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Follows the state on its line. */
  remark?: () => string | undefined;
}

export async function followTurn(messageId: string, following: Following): Promise<QuestionStatus> {
  const { client, screen, prompts, timeoutMs, signal, remark } = following;
  const { style } = screen;
  const transcript = new Transcript(screen, 'live');
  const over = new AbortController();
  /** What comes while a request is shown waits, so that nothing is printed between it and its answer. */
  const held: ProgressEntry[] = [];
  let [state, runningSince, cursor] = ['', undefined as number | undefined, undefined as string | undefined];
  let outcome: QuestionStatus | undefined;

  const release = () => held.splice(0).forEach((entry) => transcript.add(entry));

  async function show(follow: boolean, until: AbortSignal): Promise<void> {
    for await (const entry of client.progress(messageId, { after: cursor, follow, signal: until })) {
      cursor = entry.cursor;
      held.push(entry);
      if (!prompts.shown) release();
    }
  }

  function onStatus(status: QuestionStatus): void {
    const changed = state !== describeState(status);
    state = describeState(status);
    runningSince = status.state === 'running' ? performance.now() - (status.running?.forMs ?? 0) : undefined;
    if (changed && !style.isTerminal && !prompts.shown) screen.print(`· ${state}`);
  }

  function liveLines(): string[] {
    if (prompts.shown || state === '') return [];
    const now = performance.now();
    const doing =
      runningSince === undefined ? state : `working for ${describeSpan(now - runningSince, { whole: true })}`;
    const words = prompts.waiting
      ? 'a request waits for you: send or clear your line to see it'
      : [doing, remark?.() ?? []].flat().join(' · ');
    const line = style.paint(
      'dim',
      `${spinner[Math.floor(now / spinMs) % spinner.length]} ${style.fit(words, 2)}`,
    );
    const text = transcript.unfinished.slice(-liveRows);
    return text.length > 0 ? [...text, '', line] : [line];
  }

  screen.setLive(liveLines);
  prompts.onClear = release;
  const spinning = style.isTerminal ? setInterval(() => prompts.shown ?? screen.redraw(), spinMs) : undefined;
  // An answer matters more than its progress, which an older server does not have at all.
  const beside = [show(true, over.signal).catch(() => undefined), prompts.follow(messageId, over.signal)];
  try {
    return (outcome = await client.wait(messageId, { timeoutMs, signal, onStatus }));
  } finally {
    over.abort();
    await Promise.all(beside);
    if (outcome && !isOpen(outcome)) await show(false, AbortSignal.timeout(2000)).catch(() => undefined);
    clearInterval(spinning);
    release();
    transcript.end(outcome?.state === 'answered');
    screen.setLive(() => []);
  }
}
