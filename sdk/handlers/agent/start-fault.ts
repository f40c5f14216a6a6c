// An error before the model is heard from is more likely the installation's than the job's.
import { createHash } from 'node:crypto';
import { quote } from '../../../shared/text/text.js';
import { tooLargeWords } from '../../agents/refusals/kind.js';
import type { Asking, Failure } from '../../agents/run/answer-job.js';
import { hideSecrets } from '../../children/secrets.js';

const shownBytes = 400;

/** Such an error goes to the server, so nothing that may be a secret stays in it. */
function redacted(text: string, env: NodeJS.ProcessEnv): string {
  return hideSecrets(text, env)
    .replace(/\/\/[^\s/@]+@/g, '//[hidden]@')
    .replace(/\b(?=[\w-]*\d)[\w-]{32,}/g, '[hidden]');
}

export function explainFailure(
  { fault, said, detail }: Failure,
  began: boolean,
  env: NodeJS.ProcessEnv,
): ReturnType<Asking['explain']> {
  if (began || fault.code === 'stopped') return { message: fault.message };
  const words = said ?? detail?.split('\n').slice(-3).join(' ') ?? '';
  const cause = said === undefined ? fault.message : 'The program reported an error';
  const message = words ? `${cause}: ${quote(redacted(words, env), shownBytes)}` : cause;
  if (tooLargeWords.test(words)) return { message };
  // Times, ids and ports differ from one attempt to the next.
  const shape = message.replace(/\[hidden\]|[\w-]*\d[\w-]*/g, '0');
  return { message, startFault: createHash('sha256').update(shape).digest('hex').slice(0, 32) };
}
