// Puts to a person what the access level leaves to one, and the agent's own questions.
import { messageOf } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { PersonAnswer, RequestedAction } from '../../../shared/contract/schemas/requests.js';
import { cutToBytes, quote } from '../../../shared/text/text.js';
import type { Job } from '../../worker/handler.js';
import type { Action, OwnQuestion } from '../stream/events.js';
import { diffOf } from './diff.js';
import { nameIn } from './paths.js';
import { needOf } from './rules.js';

export interface Decision {
  allowed: boolean;
  /** For the agent, in place of the usual words of a refusal. */
  words?: string;
}

function toRequested(action: Action, folder: string): RequestedAction {
  if (action.kind === 'other') return { kind: 'other', title: action.title, detail: action.detail };
  if (action.kind === 'run') {
    const cwd = nameIn(folder, action.cwd ?? '.');
    return { kind: 'run', command: action.command, cwd: cwd === '.' ? undefined : cwd };
  }
  const paths = action.paths.map((path) => nameIn(folder, path));
  if (action.kind === 'read') return { kind: 'read', paths };
  const diff = diffOf(action.changes ?? [], folder) || undefined;
  return { kind: 'edit', paths, diff, ordinary: needOf(action, folder) === 'edit' };
}

/** One attempt's permission requests go out one at a time, so that an "always" covers those that wait behind it. */
export function createConsultation(job: Job, folder: string, onWarning: (text: string) => void) {
  let line: Promise<unknown> = Promise.resolve();
  let nobody: string | undefined;

  function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = line.then(work);
    line = done.catch(() => undefined);
    return done;
  }

  function decisionOf({ state, choice, text, by, reason }: PersonAnswer): Decision {
    if (choice === 'allow' || choice === 'always') return { allowed: true };
    if (reason !== undefined && nobody === undefined) {
      nobody = reason;
      job.progress(`A permission request was refused at once. ${reason}`);
      onWarning(reason);
    }
    if (state === 'expired') job.progress('Nobody answered the request in time, so it was denied.');
    return { allowed: false, words: text && `${by?.name} did not allow this, and says: ${text}` };
  }

  async function askOne({ text, options }: OwnQuestion): Promise<string | undefined> {
    const labels = options.map(({ label }) => quote(label, limits.nameChars - 3).trim()).filter(Boolean);
    const choices = [...new Map(labels.map((label) => [label.toLowerCase(), label])).values()];
    const described = options.flatMap(({ label, description }) =>
      description ? `- ${label}: ${description}` : [],
    );
    const answer = await job.askPerson({
      text: cutToBytes([text, described.join('\n')].filter(Boolean).join('\n\n'), limits.textBytes),
      choices: choices.slice(0, limits.requestChoices),
      allowText: true,
    });
    return [answer.choice, answer.text].filter(Boolean).join(': ') || undefined;
  }

  return {
    decide: (action: Action): Promise<Decision> =>
      inTurn(async () => decisionOf(await job.askPerson({ action: toRequested(action, folder) }))).catch(
        (error: unknown) => ({
          allowed: false,
          words: `This could not be put to a person, and was not done: ${messageOf(error)}`,
        }),
      ),
    /** Undefined unless all were answered. */
    async clarify(this: void, questions: OwnQuestion[]): Promise<string[] | undefined> {
      const answers: string[] = [];
      for (const question of questions) {
        const answer = await askOne(question).catch(() => undefined);
        if (answer === undefined) return undefined;
        answers.push(answer);
      }
      return answers;
    },
    /** Whether a request was refused because the agent has no approver. */
    foundNobody: () => nobody !== undefined,
  };
}
