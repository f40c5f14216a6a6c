import { TmError, messageOf } from '../../shared/contract/errors.js';

interface Question<Value> {
  /** The flag that answers it, named when nobody can be asked. */
  flag: string;
  given: Value | undefined;
  message: string;
  fallback?: Value;
}

interface TextQuestion<Value> extends Question<string> {
  secret?: boolean;
  /** Throws with the reason if the answer will not do. A person is then asked again. */
  parse: (answer: string) => Value | Promise<Value>;
}

type Choices<Value> = { value: Value; name: string }[];

/** Asks for what the flags left open. With no terminal it takes the default, or names the missing flag. */
export class Prompter {
  constructor(
    readonly interactive: boolean,
    private readonly ifStopped = 'The wizard was stopped, and nothing was created.',
  ) {}

  async text<Value>({ secret, parse, ...question }: TextQuestion<Value>): Promise<Value> {
    let parsed: { value: Value } | undefined;
    const validate = async (answer: string) => {
      try {
        parsed = { value: await parse(answer) };
        return true;
      } catch (error) {
        return messageOf(error);
      }
    };
    const answer = await this.#ask(
      question,
      secret ? { type: 'password', mask: true, validate } : { type: 'input', validate },
    );
    return parsed ? parsed.value : parse(answer);
  }

  choice<Value extends string>({
    choices,
    ...question
  }: Question<Value> & { choices: Choices<Value> }): Promise<Value> {
    return this.#ask(question, { type: 'select', choices, pageSize: choices.length });
  }

  choices<Value extends string>({
    choices,
    ...question
  }: Question<Value[]> & { choices: Choices<Value> }): Promise<Value[]> {
    return this.#ask(question, { type: 'checkbox', required: true, choices });
  }

  confirm(question: Question<boolean>): Promise<boolean> {
    return this.#ask(question, { type: 'confirm' });
  }

  async #ask<Value>({ flag, given, message, fallback }: Question<Value>, prompt: object): Promise<Value> {
    if (given !== undefined) return given;
    if (!this.interactive) {
      if (fallback === undefined)
        throw new TmError(
          'usage',
          `${flag} is missing. Give it, or run "tm init" on a terminal to be asked.`,
        );
      return fallback;
    }
    const { default: inquirer } = await import('inquirer');
    // Prompts go to stderr, since stdout carries the result.
    const ask = inquirer.createPromptModule({ output: process.stderr }) as (
      question: object,
    ) => Promise<{ answer: Value }>;
    const { answer } = await ask({ ...prompt, name: 'answer', message, default: fallback }).catch(
      (error: Error) => {
        throw error.name === 'ExitPromptError' ? new TmError('usage', this.ifStopped) : error;
      },
    );
    return answer;
  }
}
