// The one way to start git.
import { TmError } from '../../shared/contract/errors.js';
import { quote } from '../../shared/text/text.js';
import { runProgram } from '../children/run-program.js';

export interface GitOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** `latin1` carries names that are not UTF-8 from one command to the next. */
  encoding?: 'utf8' | 'latin1';
  /** Exit codes, beside 0, that are an answer and no fault. */
  answers?: number[];
}

export type Git = (args: string[], options?: GitOptions) => Promise<{ text: string; code: number }>;

const saidBytes = 1000;

/** Such as a hook sets: they would send git to another repository than the one meant. */
const pointsElsewhere = /^GIT_(?!CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$|AUTHOR_|COMMITTER_|EXEC_PATH$|CEILING_)/;

/** Those that the commands used here can fire. From git 2.54 on, the config can name hooks too. */
const hookEvents = ['reference-transaction', 'post-index-change', 'post-checkout', 'post-merge'];

/** Whatever a repository's config says, git then starts no hook and no monitor. */
const inert = [
  'core.hooksPath=/dev/null',
  ...hookEvents.map((event) => `hook.${event}.enabled=false`),
  'core.fsmonitor=false',
  'gc.auto=0',
  'maintenance.auto=false',
];

export function gitWith(usual: Pick<GitOptions, 'cwd' | 'env'>): Git {
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !pointsElsewhere.test(name)),
  );
  return async (args, { cwd = usual.cwd, env, input = '', encoding = 'utf8', answers = [] } = {}) => {
    const program = {
      command: 'git',
      args: [...[...inert, 'core.quotePath=false'].flatMap((setting) => ['-c', setting]), ...args],
      cwd,
      env: { ...inherited, LC_ALL: 'C', GIT_ALLOW_PROTOCOL: 'none', ...usual.env, ...env },
    };
    const run = await runProgram(program, {}).catch((error: NodeJS.ErrnoException) => {
      throw new TmError('git_failed', `git could not start in ${cwd} (${error.code}). Is it installed?`);
    });
    const [out, err]: [Buffer[], Buffer[]] = [[], []];
    run.stdout.on('data', (chunk: Buffer) => out.push(chunk));
    run.stderr.on('data', (chunk: Buffer) => err.push(chunk));
    run.stdin.end(input, encoding);
    const code = (await run.ended).exit.code ?? -1;
    if (code === 0 || answers.includes(code)) return { text: Buffer.concat(out).toString(encoding), code };
    const said = quote(Buffer.concat(err).toString().trim().slice(-saidBytes));
    throw new TmError('git_failed', `git ${args[0]} failed: ${said || `exit code ${code}`}`);
  };
}

export async function oneLine(answer: ReturnType<Git>): Promise<string> {
  return (await answer).text.replace(/\n$/, '');
}

/** For git 2.54, which can turn the hooks of its config off only one by one. */
export function withoutNamedHooks(git: Git): Git {
  return async (args, options) => {
    const listing = ['config', '-z', '--name-only', '--get-regexp', '^hook\\..*\\.event$'];
    const keys = await entries(git(listing, { env: options?.env, answers: [1] }));
    const env: NodeJS.ProcessEnv = { ...options?.env, GIT_CONFIG_COUNT: String(keys.length) };
    for (const [index, key] of keys.entries()) {
      env[`GIT_CONFIG_KEY_${index}`] = key.replace(/event$/, 'enabled');
      env[`GIT_CONFIG_VALUE_${index}`] = 'false';
    }
    return git(args, { ...options, env });
  };
}

/** Of a command that was given `-z`. */
export async function entries(answer: ReturnType<Git>): Promise<string[]> {
  return (await answer).text.split('\0').slice(0, -1);
}
