import type { PolicyInput } from '../../shared/contract/schemas/policy.js';
import type { Prompter } from './prompter.js';

export interface HandlerFlags {
  builtin?: string;
}

export interface OfferedHandler {
  /** The end of the `tm worker run` command. */
  args: string[];
  /** Text by path, all in the worker's folder. */
  files?: Record<string, string>;
  policy?: PolicyInput;
}

export function namesHandler({ builtin }: HandlerFlags): boolean {
  return builtin !== undefined;
}

export async function offerHandler(
  ask: Prompter,
  flags: HandlerFlags,
  folder: string,
): Promise<OfferedHandler> {
  void folder;
  const builtin = await ask.choice({
    flag: '--builtin',
    given: flags.builtin,
    message: 'What answers?',
    fallback: 'echo',
    choices: [
      { value: 'echo', name: 'echo: built in, repeats the question' },
      { value: 'uppercase', name: 'uppercase: built in, repeats it in capitals' },
    ],
  });
  return { args: ['--builtin', builtin] };
}
