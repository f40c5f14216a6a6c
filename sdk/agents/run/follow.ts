// Follows one run's events: answers its requests for permission, counts its cost, and stops it when it must stop.
import { onAbort } from '../../../shared/async/abort.js';
import type { Allowance } from '../../../shared/contract/schemas/jobs.js';
import type { Usage } from '../../../shared/contract/schemas/results.js';
import { type Exit, describeExit } from '../../children/child.js';
import { type Fault, stoppedFault } from '../../children/run-program.js';
import type { Job } from '../../worker/handler.js';
import type { Decision } from '../access/consult.js';
import type { PriceList } from '../cost/prices.js';
import { passesAllowance, usageOf } from '../cost/usage.js';
import { kindOfRefusal } from '../refusals/kind.js';
import type { ProviderRefusal } from '../refusals/pauses.js';
import type { Run } from '../stream/driver.js';
import type { Action, AgentEvent, Ending, OwnQuestion, ProviderError } from '../stream/events.js';
import { createLastWord } from './last-word.js';
import { type LinkOptions, openLink } from './link.js';
import { createReporter } from './report.js';

/** How long an interrupted program has before SIGTERM: less when the worker is waiting for it. */
const windUpMs = { stopped: 200, other: 1500 };

export interface RunRules extends Omit<LinkOptions, 'emit'> {
  signal: AbortSignal;
  allowance?: Allowance;
  priceOf: PriceList;
  allows: (action: Action) => boolean;
  /** Has a person decide on what `allows` does not allow, if it is one's to decide. */
  consult?: (action: Action) => Promise<Decision> | undefined;
  clarify?: (questions: OwnQuestion[]) => Promise<string[] | undefined>;
  progress?: Job['progress'];
  onWarning: (text: string) => void;
  /** Set if the program's output may be anything, so that its last words are no sign of a refusal. */
  isStranger?: boolean;
  /** Hears every event, with whether the model has been heard from by then. */
  onEvent?: (event: AgentEvent, began: boolean) => void;
}

export type RunEnd =
  | { type: 'answered'; answer: string }
  | { type: 'refused'; refusal: ProviderRefusal }
  | { type: 'limit'; reason: string }
  /** `said` is the program's own account. */
  | { type: 'failed'; fault: Fault; said?: string; detail?: string };

export interface RunReport {
  end: RunEnd;
  usage?: Usage;
  refused: Action[];
  /** Whether the model was heard from, and whether it took a step. */
  began: boolean;
  worked: boolean;
}

const overAllowance = 'The program was stopped on passing its allowance';

export async function followRun(run: Run, rules: RunRules): Promise<RunReport> {
  const report: Omit<RunReport, 'end'> = { refused: [], began: false, worked: false };
  const lastWord = createLastWord();
  const show = rules.progress && createReporter(rules.progress, run.program);
  let ending: Ending | undefined;
  /** A result that more work followed. It stands only if the program then ends well, with no other. */
  let interim: Ending | undefined;
  /** Why the worker stopped it. The first reason is the one reported. */
  let stoppedAs: RunEnd | undefined;
  let refusalsInARow = 0;

  function stopAs(end: RunEnd): void {
    if (stoppedAs) return;
    stoppedAs = end;
    interrupt(windUpMs.other);
  }

  function hear(event: AgentEvent): void {
    show?.(event);
    if (event.type === 'text' || event.type === 'step') {
      [report.began, ending, refusalsInARow] = [true, undefined, 0];
      if (event.type === 'text') lastWord.add(event);
      else lastWord.step(event.id);
      report.worked ||= event.type === 'step';
    }
    if (event.type === 'usage') report.usage = usageOf(event.spend, rules.priceOf);
    if (event.type === 'warning') rules.onWarning(event.text);
    if (event.type === 'permission') decide(event);
    if (event.type === 'question') void Promise.resolve(rules.clarify?.(event.questions)).then(event.answer);
    if (event.type === 'refusal') hearRefusal(event.error);
    // Some agents call an interrupted run ended, with half an answer.
    if (event.type === 'result' && !stoppedAs) ending = interim = event.ending;
    if (!ending && !lastWord.stands() && passesAllowance(rules.allowance, report.usage))
      stopAs({ type: 'limit', reason: overAllowance });
    rules.onEvent?.(event, report.began);
  }

  function decide({ action, answer }: Extract<AgentEvent, { type: 'permission' }>): void {
    if (stoppedAs) return answer?.(false);
    function settle({ allowed, words }: Decision): void {
      if (!allowed) report.refused.push(action);
      answer?.(allowed && !stoppedAs, stoppedAs ? undefined : words);
    }
    const allowed = answer !== undefined && rules.allows(action);
    const consulted = answer && !allowed ? rules.consult?.(action) : undefined;
    if (consulted) void consulted.then(settle);
    else settle({ allowed });
  }

  /** The program's own next try often gets past a busy provider, and never past a wrong key. */
  function hearRefusal(error: ProviderError): void {
    const kind = kindOfRefusal(error);
    const mayPass = kind === 'quota' || (kind === 'overload' && report.began);
    if (kind && (!mayPass || ++refusalsInARow > 1)) stopAs({ type: 'refused', refusal: { ...error, kind } });
  }

  if (rules.signal.aborted) return { ...report, end: { type: 'failed', fault: stoppedFault } };
  const { link, interrupt, detail } = await openLink(run.program, { ...rules, emit: hear });
  // A driver's own fault must not leave its program running.
  const driven = (async () => run.drive(link))().catch((error: unknown) => (link.stop(), { error }));
  const stopListening = onAbort([rules.signal], () => {
    if (!ending) stoppedAs ??= { type: 'failed', fault: stoppedFault };
    interrupt(windUpMs.stopped, stoppedFault);
  });
  const [{ exit, fault }, broken] = await Promise.all([link.ended, driven]);
  stopListening();
  if (broken) throw broken.error;

  if (exit.code === 0 && !fault) ending ??= interim;
  if (!ending && exit.code !== 0 && !fault && !report.began && !rules.isStranger) {
    const text = detail()?.split('\n').slice(-3).join('\n') ?? '';
    if (kindOfRefusal({ text })) ending = { type: 'error', error: { text } };
  }
  const end = stoppedAs ?? endOf(ending, fault ?? unanswered(exit, run.expected));
  return { ...report, end: end.type === 'failed' ? { ...end, detail: detail(end.said) } : end };

  function endOf(ending: Ending | undefined, otherwise: Fault): RunEnd {
    if (!ending) return { type: 'failed', fault: otherwise };
    if (ending.type === 'limit') return ending;
    if (ending.type === 'answered') return { type: 'answered', answer: ending.answer ?? lastWord.text() };
    if (ending.type === 'error') return endOfError(ending.error);
    // Codex's ACP adapter has no way to take a refusal but to cancel.
    if (report.refused.length > 0) return { type: 'answered', answer: '' };
    return { type: 'failed', fault: { code: 'agent_error', message: 'The agent gave up its work unasked' } };
  }
}

function endOfError(error: ProviderError): RunEnd {
  const kind = kindOfRefusal(error);
  if (kind) return { type: 'refused', refusal: { ...error, kind } };
  const fault = { code: 'agent_error', message: "The program reported an error; see the worker's stderr" };
  return { type: 'failed', fault, said: error.text };
}

/** Why a program that ended by itself gave no answer. */
function unanswered(exit: Exit, expected: string): Fault {
  if (exit.code !== 0) return { code: 'process_exit_code', message: `The program ${describeExit(exit)}` };
  return { code: 'agent_invalid_output', message: `The program exited without ${expected}` };
}
