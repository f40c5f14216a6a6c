import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { tmScript, useCli } from '../support/cli.js';
import { connectHost } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { openTerminal } from '../support/terminal.js';
import { fetchAll, png, samples } from './samples.js';

describe('files', () => {
  const server = useServer({ maxFileMb: 1 });
  const cli = useCli();
  let me, bot, tm;
  beforeEach(async () => {
    ({ me, bot } = await server.pair());
    tm = cli.profile('me', me);
  });

  describe('on the command line', () => {
    it('are attached, listed and saved, with nothing overwritten unasked', async () => {
      const attach = samples.flatMap(({ name, data }) => ['--attach', cli.file(`in/${name}`, data)]);
      const { payload } = await cli.json([...tm, 'send', 'Bot', ...attach]);
      expect(await fetchAll(bot, payload.files)).to.eql(samples);
      expect((await cli.run([...tm, 'files', 'list', 'Bot'])).stdout).to.match(
        /#1 .* Me +700 kB +noise\.bin\n/,
      );

      const get = [...tm, 'files', 'get', payload.files[0].id];
      const path = cli.file('noise.bin', 'mine');
      expect(await cli.failure(get)).to.include({ code: 'file_exists' });
      expect(readFileSync(path, 'utf8')).to.equal('mine');
      await cli.json([...get, '--force']);
      expect(readFileSync(path).equals(samples[0].data)).to.equal(true);
      expect((await cli.run([...tm, 'files', 'get', payload.files[2].id, '--output', '-'])).stdout).to.equal(
        'İyi günler\r\n',
      );
    });

    it('are saved in the folder that was named, whatever their own name says', async () => {
      const { payload } = await bot.send('Me', '', { files: [{ name: '../../.profile', data: 'x' }] });
      cli.file('a/b/keep', '');
      await cli.json([...tm, 'files', 'get', payload.files[0].id, '--output', 'a/b']);
      expect(readdirSync(join(cli.home, 'a/b'))).to.eql(['_profile', 'keep']);
    });

    it('take what is piped in, if a message cannot hold it', async () => {
      const sent = async (input) => {
        const { payload } = await cli.json([...tm, 'send', 'Bot', 'Review this', '--stdin'], { input });
        return [payload.text, ...(await fetchAll(bot, payload.files ?? []))];
      };
      const [long, latin] = [Buffer.from('ş'.repeat(200_000)), Buffer.from('caf\xe9!', 'latin1')];
      expect(await Promise.all(['+ a line\n', long, latin].map(sent))).to.eql([
        ['Review this\n\n+ a line\n'],
        ['Review this', { name: 'stdin.txt', data: long }],
        ['Review this', { name: 'stdin.bin', data: latin }],
      ]);
    });

    it('show the progress of a long transfer on a terminal', async () => {
      const feed = 'until [ -e seen ]; do head -c 4000 /dev/zero; sleep 0.2; done | "$@"';
      const args = ['-c', feed, 'sh', process.execPath, tmScript, ...tm, 'send', 'Bot', '--stdin'];
      const terminal = openTerminal('sh', args, { cwd: cli.home, env: cli.environment() });
      await terminal.shows(' kB  stdin.bin');
      cli.file('seen', '');
      await terminal.shows('File: stdin.bin');
      expect(await terminal.exited).to.equal(0);
    });

    it('refuse an endless pipe at the limit', async () => {
      const command = ['sh', '-c', 'yes | "$@"', 'sh', process.execPath, tmScript];
      expect(await cli.failure([...tm, 'send', 'Bot', '--stdin'], { command })).to.include({
        code: 'file_too_large',
        exit: 2,
      });
    });

    it('of an answer are named by tm ask, which prints a long answer whole', async () => {
      const replyParts = Array.from({ length: 12 }, (_, part) => `${part % 10}`.repeat(16_000));
      await server.worker(bot, { handler: () => ({ replyParts, files: [cli.file('report.md', 'Fine')] }) });
      const { stdout, stderr } = await cli.run([...tm, 'ask', 'Bot', 'Go']);
      expect(stdout).to.equal(`${replyParts.join('')}\n`);
      expect(stderr).to.match(/^File: report\.md \(4 B\) {2}tm --profile me files get [\da-f-]{36}\n$/);
    });

    it('reach a trial, whose outbox stays to be looked at', async () => {
      const script = 'cp "$TM_OUTBOX"/../attachments/a.log "$TM_OUTBOX/b.log"';
      const { result } = await cli.json(
        ['worker', 'try', '--attach', cli.file('a.log', 'line'), '--command', 'Go', '--', 'sh', '-c', script],
        { env: { TMPDIR: cli.home } },
      );
      expect(result.files.map((path) => readFileSync(path, 'utf8'))).to.eql(['line']);
    });
  });

  describe('over MCP', () => {
    let host;
    beforeEach(async () => {
      cli.file('work/build.log', 'It broke');
      const args = [tmScript, ...tm, 'mcp', '--allow-path', join(cli.home, 'more')];
      host = await connectHost({
        command: process.execPath,
        args,
        cwd: join(cli.home, 'work'),
        env: cli.environment(),
      });
    });
    afterEach(() => host.close());

    it('are sent from the folders that it was given, and from no other', async () => {
      await server.worker(bot, { handler: builtins.echo });
      const files = ['build.log', cli.file('more/b.log', 'B'), { name: 'c.md', text: 'C' }];
      await host.call('ask', { to: 'Bot', text: 'Look', files });
      expect((await fetchAll(bot, await bot.files.list('Me'))).map(({ data }) => `${data}`)).to.eql([
        'It broke',
        'B',
        'C',
      ]);
      cli.file('key', 'SECRET');
      expect((await host.fault('send', { to: 'Bot', text: 'Look', files: ['../key'] })).message).to.include(
        '--allow-path',
      );
    });

    it('are read as text in pages, as an image, or from a path that lasts as long as the server', async () => {
      const text = 'a😀"\u0001'.repeat(9000);
      const { payload } = await bot.send('Me', '', { files: [{ data: text }, png, samples[0]] });
      const [log, image, noise] = payload.files;
      let read = '';
      for (let offset = 0; offset !== undefined;) {
        const page = await host.call('read_file', { id: log.id, offset });
        [read, offset] = [read + page.text, page.next];
      }
      expect(read).to.equal(text);
      const { content } = await host.client.callTool({ name: 'read_file', arguments: { id: image.id } });
      expect(content[1]).to.eql({ type: 'image', mimeType: 'image/png', data: png.toString('base64') });
      const { path } = await host.call('read_file', { id: noise.id, save: true });
      expect(readFileSync(path).equals(samples[0].data)).to.equal(true);
      await host.close();
      expect(existsSync(path)).to.equal(false);
    });
  });
});
