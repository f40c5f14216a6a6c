// One question's progress, as one message that is edited until the question has ended.
import { setTimeout as sleep } from 'node:timers/promises';
import { waitForOutcome } from '../../../../sdk/client/wait.js';
import { Bell } from '../../../../shared/async/bell.js';
import type { QuestionStatus } from '../../../../shared/contract/schemas/questions.js';
import { unlessRefused } from '../chat/patience.js';
import type { Session } from '../chat/session.js';
import type { Turn } from '../state/memory.js';
import { Digest } from './digest.js';

/** A question that is answered sooner needs no word before its answer. */
const quietMs = 1500;
const editEveryMs = 3000;
export const aLongTimeMs = 3_600_000;

export async function followTurn(session: Session, turn: Turn): Promise<void> {
  const { client, chat, memory, patiently } = session;
  const { at, place } = turn;
  const digest = new Digest(place.agent);
  const [news, ended] = [new Bell(), new AbortController()];
  const over = AbortSignal.any([session.signal, ended.signal]);
  let status: QuestionStatus | undefined;
  let [cursor, shown]: (string | undefined)[] = [];

  async function read(follow: boolean, signal: AbortSignal): Promise<void> {
    for await (const entry of client.progress(place.message, { after: cursor, follow, signal })) {
      cursor = entry.cursor;
      digest.add(entry);
      news.ring();
    }
  }

  async function draw(now: QuestionStatus): Promise<void> {
    const view = digest.show(now);
    if (view.text === shown) return;
    shown = view.text;
    if (turn.progressAt) return chat.edit(turn.progressAt, view);
    const [sent] = (await unlessRefused(chat.say(view, { replyTo: at, silent: true }))) ?? [];
    if (sent) memory.change(({ links }) => links.push({ at: (turn.progressAt = sent), place }));
  }

  async function keepDrawing(): Promise<void> {
    for (let pauseMs = quietMs; ; pauseMs = editEveryMs) {
      await sleep(pauseMs, undefined, { signal: over }).catch(() => undefined);
      await news.wait(aLongTimeMs, over);
      if (over.aborted) return;
      if (status) await draw(status);
    }
  }

  async function awaitEnd(): Promise<QuestionStatus | undefined> {
    const onStatus = (next: QuestionStatus) => ((status = next), news.ring());
    const wait = () =>
      waitForOutcome(client.connection, place.message, { timeoutMs: Infinity, signal: over, onStatus });
    return unlessRefused(patiently(wait)).finally(() => ended.abort());
  }

  // An answer matters more than its progress.
  const reading = patiently(() => read(true, over)).catch(() => undefined);
  const [end] = await Promise.all([awaitEnd(), keepDrawing(), reading]);
  if (!end || !turn.progressAt) return;
  await read(false, session.signal).catch(() => undefined);
  await draw(end);
}
