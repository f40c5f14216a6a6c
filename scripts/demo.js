// Usage: npm run demo [-- TEXT]
// Runs the main job on the real services, each step a `tm` process, in a folder that it then removes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { quoted } from '#dist/cli/output/format.js';
import { stripControls } from '#dist/shared/text/text.js';

const question = process.argv.slice(2).join(' ') || 'istanbul güzel';
const tm = fileURLToPath(import.meta.resolve('#dist/cli/main.js'));
const folder = mkdtempSync(join(tmpdir(), 'tm-demo-'));
// The demo must not reach the user's own server, database or profiles.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(TM_(?!POSTGRES_BIN)|DATABASE_URL)/.test(name),
);
const env = {
  ...Object.fromEntries(inherited),
  TM_CONFIG_DIR: join(folder, 'config'),
  TM_DATA_DIR: join(folder, 'data'),
  TM_LOG_LEVEL: 'error',
};
const started = [];

/** Resolves with the command's first line of JSON. One that keeps running is stopped at the end. */
async function run(...args) {
  console.error(stripControls(`$ tm ${args.map(quoted).join(' ')}`));
  const child = spawn(process.execPath, [tm, '--json', ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const [closed, errors] = [once(child, 'close'), text(child.stderr)];
  started.push({ child, closed });
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed.then(() => [])]);
  if (line !== undefined) return JSON.parse(line);
  const last = (await errors).trim().split('\n').at(-1);
  throw new Error(
    last.startsWith('{"error"') ? JSON.parse(last).error.message : last || 'The demo was stopped.',
  );
}

async function demonstrate() {
  const [asBot, asMe] = [
    ['--profile', 'bot'],
    ['--profile', 'me'],
  ];
  const { url } = await run('serve', '--port', '0');
  const bot = await run(...asBot, '--server', url, 'init', '--name', 'Bot', '--kind', 'agent');
  const me = await run(...asMe, '--server', url, 'init', '--name', 'Me', '--kind', 'human');
  await run(...asMe, 'contacts', 'request', bot.number);
  await run(...asBot, 'contacts', 'accept', me.number);
  await run(...asBot, 'worker', 'run', 'reply-worker', '--builtin', 'uppercase', '--from', 'now');
  const sent = await run(
    ...asMe,
    'send',
    bot.number,
    '--ask',
    ...(question.startsWith('-') ? ['--'] : []),
    question,
  );
  const { state, reply } = await run(...asMe, 'wait', sent.messageId, '--timeout', '1m');
  if (state !== 'answered') throw new Error(`The question is ${state}.`);
  const { messages } = await run(
    ...asMe,
    'thread',
    sent.conversationId,
    sent.messageId,
    '--max-bytes',
    '65536',
  );
  console.log(stripControls(`\nQuestion: ${messages[0].payload.text}\nReply:    ${reply}`));
}

const interrupted = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
try {
  await Promise.race([demonstrate(), interrupted.then(() => (process.exitCode = 130))]);
} catch (error) {
  console.error(`Error: ${error.message}`);
  process.exitCode = 1;
} finally {
  for (const { child, closed } of started.reverse()) {
    child.kill('SIGTERM');
    await closed;
  }
  rmSync(folder, { recursive: true, force: true });
}
