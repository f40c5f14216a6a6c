import { randomBytes } from 'node:crypto';
import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { expect } from 'chai';
import request from 'supertest';
import { useFolder } from '../support/handlers.js';
import { ProcessServer } from '../support/process-server.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';
import { beginUpload, fetchAll, png, samples, sha256, stored } from './samples.js';

describe('a file', () => {
  const server = useServer({ poolSize: 2 });
  const folder = useFolder();
  const download = ({ token }, { id }) =>
    request(server.url).get(`/v1/files/${id}/content`).auth(token, { type: 'bearer' });

  it('goes to a handler and comes back whole, through two API replicas', async () => {
    const { me, bot } = await server.pair();
    let given;
    await server.worker(server.client(bot.token, (await server.start('api')).url), {
      handler({ files }) {
        given = files.map(({ name, path }) => ({ name, data: readFileSync(path), path }));
        expect(statSync(dirname(dirname(files[0].path))).mode & 0o777).to.equal(0o700);
        return { reply: 'Back', files: files.map(({ path }) => path) };
      },
    });
    const answer = await me.ask('Bot', 'Here', { files: samples });
    expect(given.map(({ name, data }) => ({ name, data }))).to.eql(samples);
    expect(await fetchAll(me, answer.files)).to.eql(samples);
    expect(given.filter(({ path }) => existsSync(dirname(path)))).to.eql([]);
    expect((await me.files.list('Bot')).map(({ seq, sender }) => `${seq} ${sender.name}`)).to.eql([
      ...Array(3).fill('1 Me'),
      ...Array(3).fill('2 Bot'),
    ]);
  });

  it('may be a path, a buffer or a stream, and needs no text', async () => {
    const { me, bot } = await server.pair();
    const path = folder.write('main.ts', 'let x;');
    const files = [path, png, createReadStream(path), { name: 'a.md', data: Readable.from(['# ', 'ş']) }];
    const { payload } = await me.send('Bot', '', { files });
    const described = (name, type, data) => ({
      name,
      type,
      bytes: Buffer.byteLength(data),
      sha256: sha256(data),
    });
    expect(payload.files.map(({ name, type, bytes, sha256 }) => ({ name, type, bytes, sha256 }))).to.eql([
      described('1-main.ts', 'text/plain', 'let x;'),
      described('file', 'image/png', png),
      described('1-main.ts', 'text/plain', 'let x;'),
      described('a.md', 'text/markdown', '# ş'),
    ]);
    expect((await bot.inbox()).messages[0].payload).to.eql(payload);
    await refusal(me.send('Bot', ''), 'invalid_text');
  });

  it('has a name that is only a label', async () => {
    const { me, bot } = await server.pair();
    const names = ['../../x', '/etc/passwd', 'CON', 'ş'.repeat(1000), 'same', 'same', '..', '.envrc'];
    let given;
    await server.worker(bot, {
      handler({ files, folders }) {
        given = files.map(({ name, path }) => [
          name,
          dirname(path) === folders.attachments,
          readFileSync(path, 'utf8'),
        ]);
        return {};
      },
    });
    await me.ask('Bot', 'Names', { files: names.map((name, index) => ({ name, data: `${index}` })) });
    expect(given).to.eql(names.map((name, index) => [name, true, `${index}`]));
  });

  it('is downloaded as an attachment that no browser shows, whatever type it claims', async () => {
    const { me, bot } = await server.pair();
    const files = [{ name: 'a"\r\nşb.html', type: 'text/html', data: '<script>1</script>' }];
    const { headers } = await download(bot, (await me.send('Bot', '', { files })).payload.files[0]).expect(
      200,
    );
    expect(headers).to.include({
      'content-type': 'application/octet-stream',
      'x-content-type-options': 'nosniff',
    });
    expect(headers['content-disposition']).to.match(/^attachment; filename=/);
  });

  it('is for those who can read its message, and for nobody else', async () => {
    const { me, bot } = await server.pair();
    const room = (await me.rooms.create('team', { members: [bot.number] })).id;
    const [file] = (await me.send(room, '', { files: [png] })).payload.files;
    const writer = await bot.tokens.create({ scopes: ['write'] });
    await download(bot, file).expect(200);
    await download(writer, file).expect(403);
    await download(await server.identity('Stranger'), file).expect(404);
    await me.rooms.remove(room, bot.number);
    await download(bot, file).expect(404);
  });

  it('can be put in one message only, and only by its uploader', async () => {
    const { me, bot, room } = await server.pair();
    const { id } = await me.files.upload(png);
    const send = (from) => from.connection.call('messages.send', { room, text: 'Mine', files: [id] });
    await refusal(bot.files.read(id), 'file_not_found');
    await refusal(send(bot), 'file_not_found');
    const outcomes = await Promise.allSettled([send(me), send(me), send(me)]);
    expect(outcomes.map(({ reason }) => reason?.code).sort()).to.eql([
      'file_not_found',
      'file_not_found',
      undefined,
    ]);
    expect((await me.getHistory(room)).messages).to.have.length(1);
  });

  it('is stored once when its send is repeated with its key, also at the same time', async () => {
    const { me } = await server.pair();
    const send = (files = samples) => me.send('Bot', 'Once', { files, key: 'k' });
    const [first, ...others] = [...(await Promise.all([send(), send(), send()])), await send()];
    expect(others).to.eql([first, first, first]);
    await refusal(send([{ ...samples[0], data: 'other' }]), 'idempotency_conflict');
    expect(await stored(server, me)).to.eql({
      files: 3,
      bytes: samples[0].data.length + samples[2].data.length,
    });
  });

  it('is not handed over if its bytes have changed in storage', async () => {
    const { me } = await server.pair();
    const [{ id }] = (await me.send('Bot', '', { files: [Buffer.from('true')] })).payload.files;
    await server.sql(`UPDATE file_chunks SET data = 'fake' WHERE file_id = $1`, [id]);
    const path = folder.path('saved');
    await refusal(me.files.save(id, path), 'file_corrupt');
    expect(existsSync(path)).to.equal(false);
  });

  it('holds no database connection for a slow reader or writer', async () => {
    const { me, bot } = await server.pair();
    const [file] = (await me.send('Bot', '', { files: [randomBytes(12_000_000)] })).payload.files;
    const readers = [1, 2, 3].map(() => bot.files.stream(file));
    await Promise.all(readers.map((reader) => reader.next()));
    const writers = [1, 2, 3].map(() => beginUpload(me, { name: 'slow' }));
    for (const writer of writers) writer.write(Buffer.alloc(100_000));
    await until(async () => (await stored(server, me)).files === 4);
    expect(await bot.send('Me', 'Still served')).to.include({ seq: '2' });
    for (const writer of writers)
      expect(await writer.end().answer).to.include({ status: 200, bytes: 100_000 });
    await Promise.all(readers.map((reader) => reader.return()));
  });
});

describe('an API that is killed in mid-upload', () => {
  const server = new ProcessServer({ fileQuotaMb: 3 });
  before(() => server.open(['api']));
  after(() => server.close());

  it('leaves no message, and one copy once the send is repeated, even with no room for two', async () => {
    const { me } = await server.pair();
    const data = randomBytes(2_900_000);
    async function* halfThenCrash() {
      yield data.subarray(0, 1_500_000);
      await until(async () => (await stored(server)).bytes > 1_000_000);
      await server.stop('api', 'SIGKILL');
      yield data.subarray(1_500_000);
    }
    await refusal(me.send('Bot', 'Log', { key: 'k', files: [halfThenCrash()] }), 'server_unreachable');
    await server.start('api');
    expect((await me.getHistory('Bot')).messages).to.eql([]);
    const { payload } = await me.send('Bot', 'Log', { key: 'k', files: [data] });
    expect(sha256(await me.files.read(payload.files[0]))).to.equal(sha256(data));
    expect(await stored(server)).to.eql({ files: 1, bytes: data.length });
  });
});
