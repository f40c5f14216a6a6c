import { expect } from 'chai';
import { Repo } from '../support/git.js';
import { useServer } from '../support/server.js';
import { buttonOf, styled } from '../telegram/bot-api/phone.js';
import { BotServer } from '../telegram/bot-api/server.js';
import { useMachine } from './machine.js';

describe('from a paired Telegram chat', () => {
  const server = useServer();
  let telegram;
  const tm = (...args) =>
    current().cli.run(args, current().options({ env: { TM_TELEGRAM_TOKEN: telegram.token } }));
  beforeEach(async () => (telegram = await new BotServer().open()));
  afterEach(async () => {
    await tm('down', '--grace', '0s');
    await telegram.close();
  });
  const current = useMachine();

  it('a person asks Claude Code for a change, allows its command with a button, and gets the answer and the diff', async () => {
    const machine = current();
    const agents = { claude: { agent: 'claude', access: 'edit', worktree: true } };
    machine.write('tm.yaml', { agents, telegram: { apiRoot: telegram.url } });
    new Repo(machine.folder).commit({});
    machine.cli.profile('default', await server.identity('Me', 'human'));
    const { stdout, stderr } = await tm('up', '--detach');
    expect(stdout, stderr).to.include('this code: ');
    const phone = telegram.phone();
    phone.send(`/start ${/this code: (\w+)/.exec(stdout)[1]}`);

    const command = 'echo EDITED >> notes.txt; env';
    machine.model.script({ run: command }, { say: 'I have **edited** the notes.' });
    phone.send('Add a line to the notes.');
    const card = await phone.sees((message) => buttonOf(message, 'Allow'));
    expect(styled(card, 'pre')[0]).to.equal(command);
    expect(machine.heard()).to.include('Add a line to the notes.').and.not.include('PATH=');
    phone.press(card, buttonOf(card, 'Allow'));

    expect(styled(await phone.sees('I have edited the notes.'), 'bold')).to.eql(['edited']);
    expect(styled(await phone.sees('diff --git'), 'pre')[0]).to.match(/\n INSIDE THE FOLDER\n\+EDITED$/);
    expect(machine.heard()).to.include('PATH=').and.not.include(telegram.secret);
    const [merge] = styled(await phone.sees('To merge:'), 'code');
    expect(machine.read('notes.txt')).to.not.include('EDITED');
    expect(await tm(...merge.split(' ').slice(1))).to.include({ code: 0 });
    expect(machine.read('notes.txt')).to.include('EDITED');
    expect(telegram.refusals).to.eql([]);
  });
});
