// One run's events as the job's progress.
import { limits } from '../../../shared/contract/limits.js';
import { quote } from '../../../shared/text/text.js';
import { hideSecrets } from '../../children/secrets.js';
import type { Job } from '../../worker/handler.js';
import { nameIn } from '../access/paths.js';
import type { Run } from '../stream/driver.js';
import type { Action, AgentEvent } from '../stream/events.js';

type Step = Extract<AgentEvent, { type: 'step' }>;

/** Less than the limit, since a character may take three bytes. */
const keptChars = limits.progressDetailBytes / 3 - 20;

export function createReporter(progress: Job['progress'], { cwd, env }: Run['program']) {
  /** The titles of the steps that have begun. */
  const begun = new Map<string, string>();
  const streamed = new Set<string | undefined>();
  let last: { message?: string } | undefined;

  function say(text: string, message?: string): void {
    const gap = last && last.message !== message ? '\n\n' : '';
    last = { message };
    progress({ type: 'text', text: gap + hideSecrets(text, env) });
  }

  function describe(action: Action): [title: string, detail?: string] {
    if (action.kind === 'other') return [action.title, action.detail];
    if (action.kind === 'run') return [`Run ${action.command}`, action.command];
    const names = action.paths.map((path) => nameIn(cwd, path)).join(', ');
    return [`${action.kind === 'read' ? 'Read' : 'Edit'} ${names}`];
  }

  function begin({ id, action, title: named = 'A step' }: Step): void {
    const [whole, detail] = (action ? describe(action) : [named]).map(
      (part) => part && hideSecrets(part, env),
    );
    const title = quote(whole ?? '', limits.progressTitleBytes - 3);
    begun.set(id, title);
    progress({
      type: 'step',
      id,
      phase: 'start',
      title,
      detail: detail && !title.endsWith(detail) ? detail : undefined,
    });
  }

  function hearStep(step: Step): void {
    const { id, phase, failed, output = '', isVague } = step;
    if (!begun.has(id) && (phase === 'end' || !isVague)) begin(step);
    if (phase === 'start') return;
    const whole = hideSecrets(output, env).trimEnd();
    const kept =
      whole.length > keptChars
        ? `${whole.slice(0, keptChars / 2)}\n…\n${whole.slice(-keptChars / 2)}`
        : whole;
    progress({
      type: 'step',
      id,
      phase,
      title: begun.get(id),
      output: kept || undefined,
      failed: failed || undefined,
    });
    begun.delete(id);
    last &&= { message: id };
  }

  return function hear(event: AgentEvent): void {
    if (event.type === 'step') hearStep(event);
    if (event.type === 'delta') streamed.add(event.message);
    if (event.type === 'delta' || (event.type === 'text' && !streamed.has(event.message)))
      say(event.text, event.message);
    if (event.type === 'refusal') {
      const cause = quote(hideSecrets(event.error.text, env), limits.progressTitleBytes);
      progress({
        type: 'step',
        title: 'A call to the model failed, and is being tried again',
        phase: 'end',
        failed: true,
        output: cause,
      });
    }
  };
}
