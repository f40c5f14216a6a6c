// For each page of the manual, what its reader already has, and what its placeholders stand for.
import { mkdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readProfile } from '#dist/sdk/config/profiles.js';
import { obtainProgram } from '../../../scripts/setup/programs.js';
import { onPath } from '../../../scripts/setup/tools.js';
import { root } from '../../docs/pages.js';
import { startNtfy, startSlack } from '../../support/notifications.js';
import { done, planOf, policyOf } from '../../support/projects.js';
import { until } from '../../support/waiting.js';
import { BotServer } from '../../telegram/bot-api/server.js';

const echo = ({ message }) => ({ reply: `You said: ${message.payload.text}` });
const inCheckout = (path) => fileURLToPath(new URL(path, root));
const uuid = /[0-9a-f]{8}-[0-9a-f-]{27}/;

/** For the pages whose reader runs a worker, and so is an agent. */
async function asAgent(reader) {
  const pair = await reader.server.pair();
  reader.machine.cli.profile('default', pair.bot);
  return pair;
}

async function withCoder(reader, handler = echo) {
  const me = await reader.signIn();
  const coder = await reader.own('coder', handler);
  Object.assign(reader.env, { TM_SERVER: reader.server.url, TM_TOKEN: me.token });
  reader.fill[1234567897] = coder.number;
  return { me, coder };
}

/** A stage may return the function that clears it away. */
export const stages = {
  async './README.md'(reader) {
    await reader.signIn();
    reader.before['--agent uppercase'] = () => rmSync(reader.machine.path('tm.yaml'));
  },

  async 'docs/assistants.md'(reader) {
    const { machine, server, repo } = reader;
    const profileOf = (name) => readProfile(name, machine.cli.configDir);
    const stranger = await server.identity('Stranger');
    Object.assign(reader.env, { TM_SERVER: server.url, TM_PROFILE: 'me' });
    repo.write({ 'notes.txt': 'changed\n' });
    reader.before['contacts accept 1234567897'] = () =>
      stranger.contacts.request(profileOf('me').identity.number);
    reader.fill = {
      BOT_NUMBER: () => profileOf('bot').identity.number,
      MY_NUMBER: () => profileOf('me').identity.number,
      1234567897: stranger.number,
      'Bot 12': 'Bot 2',
      'reply 12': 'reply 2',
      TOKEN_ID: async () => (await server.client(profileOf('me').token).tokens.list()).at(-1).id,
    };
  },

  async 'docs/coding-agents.md'(reader) {
    await asAgent(reader);
    reader.env.MODEL_KEY = 'made-up';
    reader.fill = { '~/project': '.', '-- llm': '-- cat', YOUR_ACP_AGENT: 'claude-agent-acp' };
  },

  async 'docs/console.md'(reader) {
    await reader.signIn();
    reader.machine.cli.profile('bot', await reader.server.identity('Bot'));
    reader.fill['http://127.0.0.1:8686'] = reader.server.url;
  },

  async 'docs/conversation.md'(reader) {
    const { me } = await withCoder(reader, async (job) => {
      job.progress('Looking');
      if (job.message.payload.text === 'Ask me')
        await job.askPerson({ action: { kind: 'run', command: 'make' } });
      return echo(job);
    });
    let question;
    reader.fill[7816264761] = me.number;
    reader.fill.MESSAGE_ID = async (command) => {
      if (command.startsWith('tm logs')) return question.messageId;
      question = await me.send('coder', 'Ask me', { kind: 'question' });
      return (await me.requests.list({ waitMs: 50_000 }))[0].messageId;
    };
  },

  async 'docs/exec.md'(reader) {
    await reader.signIn();
    reader.save(`${reader.machine.cli.configDir}/config.yaml`, 'yaml');
    const latest = async () =>
      (await reader.machine.cli.json(['process', 'list'], { env: reader.env })).sessions.at(-1);
    reader.fill[' ID'] = async () => ` ${(await latest()).sessionId}`;
    return () => reader.type('tm process shutdown');
  },

  async 'docs/files.md'(reader) {
    const { me } = await withCoder(reader);
    await reader.own('reviewer', echo);
    reader.repo.write({ 'notes.txt': 'changed\n', 'screen.png': '' });
    let uploaded;
    reader.before['tm files get'] = () => rmSync(reader.machine.path('build.log'));
    reader.before['"text": "Why?"'] = () => ([uploaded] = uuid.exec(reader.printed));
    reader.fill.FILE_ID = async () =>
      uploaded ?? (await me.getHistory('coder')).messages[0].payload.files[0].id;
  },

  async 'docs/git.md'(reader) {
    await reader.signIn();
    reader.save('tm.yaml', 'yaml');
    reader.machine.model.script(() => ({ write: `${reader.repo.worktrees()[0]}/login.js` }));
  },

  async 'docs/handlers.md'(reader) {
    await asAgent(reader);
    reader.save('shout.mjs', 'js');
  },

  async 'docs/hooks.md'(reader) {
    await withCoder(reader);
    reader.save('alert.txt', 'text');
    reader.before.curl = () => {
      [, reader.env.URL, reader.env.SECRET] = /URL: +(\S+)\s+Secret: (\S+)/.exec(reader.printed);
    };
  },

  async 'docs/mcp.md'(reader) {
    await reader.signIn();
    reader.machine.cli.profile('assistant', await reader.server.identity('Assistant'));
  },

  async 'docs/notifications.md'(reader) {
    await reader.signIn();
    const [ntfy, slack] = [await startNtfy(obtainProgram('ntfy')), await startSlack()];
    reader.save('tm.yaml', 'yaml');
    reader.env.SLACK_URL = slack.url;
    reader.fill['https://ntfy.sh'] = ntfy.url;
    return () => (slack.stop(), ntfy.stop());
  },

  'docs/operations.md'(reader) {
    Object.assign(reader.env, { TM_PORT: '18686', TM_SERVER: 'http://127.0.0.1:18686' });
    reader.fill[':8686'] = ':18686';
    reader.before['tm serve'] = () => reader.interrupt();
  },

  async 'docs/owners.md'(reader) {
    const me = await reader.signIn();
    await reader.own('reviewer');
    reader.machine.write('policy.yaml', 'maxHandlerSeconds: 600\n');
    reader.fill = {
      'https://tm.example.com/#invite=SECRET': () => /http\S+/.exec(reader.printed)[0],
      'tm --server https://tm.example.com login': `echo ${me.token} | tm --server ${reader.server.url} login`,
      'use work': 'use me',
    };
  },

  async 'docs/process-abi.md'(reader) {
    await asAgent(reader);
    reader.save('agent.py', 'python');
    reader.fill['/usr/bin/python3'] = onPath('python3');
  },

  async 'docs/projects.md'(reader) {
    const { machine, server } = reader;
    const me = await reader.signIn();
    const bot = await server.identity('Bot');
    await server.befriend(me, bot);
    machine.cli.profile('me', me);
    machine.cli.profile('bot', bot);
    await reader.type(`cp ${inCheckout('examples/project')}/*.* .`);
    reader.save('tm.yaml', 'yaml');
    machine.model.script({ structured: { plan: planOf({ check: 'tests' }) } }, { structured: done() });
    reader.before['tm answer'] = async () => me.projects.approve((await me.projects.list()).at(-1).id);
    reader.exits['--wait'] = 3;

    // Each command that takes an id needs a project in a state of its own.
    const checks = { tests: { command: ['true'] } };
    const policy = policyOf({ plan_approval: true, executor_max_iterations: 1 });
    await reader.own('planner', () => done(), { policy, checks });
    const planned = (...tasks) => me.projects.open('planner', 'Work', { plan: planOf(...tasks) });
    const ran = async (...tasks) =>
      me.projects.wait((await me.projects.approve((await planned(...tasks)).id)).id);
    reader.fill['4a29ac4a'] = async (command) => {
      if (/resume/.test(command)) return (await ran({}, {})).id;
      if (/complete/.test(command)) return (await ran({}, {}, {}, {}, {})).id;
      return (await (/wait|receipt/.test(command) ? ran({}) : planned({}, {}, {}, {}, {}))).id;
    };
  },

  async 'docs/runtimes.md'(reader) {
    const { me } = await asAgent(reader);
    reader.machine.write('agent.mjs', 'export const handle = () => ({});');
    reader.save('policy.yaml', 'yaml');
    await me.send('Bot', 'Hello');
  },

  async 'docs/schedules.md'(reader) {
    const me = await reader.signIn();
    await reader.own('reporter');
    await reader.server.befriend(me, await reader.server.identity('Ada', 'human'));
    reader.fill = { ID: async () => (await me.schedules.list())[0].id, 2030: new Date().getFullYear() + 1 };
  },

  async 'docs/sdk.md'(reader) {
    await withCoder(reader);
    reader.before.$MESSAGE_ID = () => (reader.env.MESSAGE_ID = JSON.parse(reader.printed).messageId);
  },

  async 'docs/search.md'(reader) {
    const { me, coder } = await withCoder(reader);
    await me.rooms.create('team', { members: [coder.number] });
    await me.send('coder', 'ECONNRESET');
    await until(async () => (await me.search('ECONNRESET')).messages.length);
    reader.fill['coder 12'] = 'coder 1';
  },

  async 'docs/security.md'(reader) {
    await asAgent(reader);
    reader.save('policy.yaml', 'yaml');
    mkdirSync(`${reader.machine.home}/design-docs`);
    reader.fill['=...'] = '=made-up-key';
  },

  async 'docs/telegram.md'(reader) {
    await reader.signIn();
    const telegram = await new BotServer().open();
    reader.machine.write('tm.yaml', {
      agents: { coder: { builtin: 'echo' } },
      telegram: { apiRoot: telegram.url },
    });
    reader.before['telegram run'] = () => reader.interrupt();
    reader.fill = {
      '123456789:AA…': telegram.token,
      'telegram run': `telegram run --api-root ${telegram.url}`,
    };
    return () => telegram.close();
  },

  'docs/up.md'(reader) {
    reader.fill = {
      '100.64.0.7:8686': '127.0.0.2:18687',
      '100.64.0.7': '127.0.0.2',
      '--budget 5': '--budget 5 --port 18687',
    };
    reader.before['--public-url'] = () => reader.interrupt();
  },
};
