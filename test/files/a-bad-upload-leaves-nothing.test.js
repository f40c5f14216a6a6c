import { createReadStream } from 'node:fs';
import { expect } from 'chai';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';
import { beginUpload, sha256, stored } from './samples.js';

describe('an upload', () => {
  const server = useServer({ maxFileMb: 1, fileQuotaMb: 2, filesPerMessage: 3 });
  const nothing = { files: 0, bytes: 0 };
  const megabyte = Buffer.alloc(1_000_000);
  let me, bot, room;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));

  async function* endless() {
    for (;;) yield Buffer.alloc(50_000);
  }

  it('that declares too many bytes is refused before it has sent one', async () => {
    const sending = beginUpload(me, { name: 'large' }, { 'content-length': 1_000_001 });
    const { status, error } = await sending.answer;
    sending.destroy();
    expect([status, error.code]).to.eql([413, 'file_too_large']);
    expect(error.message).to.include('1 MB (TM_MAX_FILE_MB)');
  });

  it('that never ends is refused at the limit', async () => {
    await refusal(me.send(room, 'Endless', { files: [endless()] }), 'file_too_large');
    expect(await stored(server, me)).to.eql(nothing);
    expect((await bot.inbox()).messages).to.eql([]);
  });

  it('is not begun if another file of its message, their number or its room will be refused', async () => {
    const large = { name: 'large', data: Buffer.alloc(1_000_001) };
    expect(
      (await refusal(me.send(room, '', { files: [megabyte, large] }), 'file_too_large')).message,
    ).to.include('large');
    await refusal(me.send(room, '', { files: Array(4).fill(Buffer.alloc(1)) }), 'too_many_files');
    await refusal(me.send(room, '', { files: [megabyte, '/no/such/file'] }), 'file_unreadable');
    await refusal(me.send(room, '', { files: [createReadStream('/no/such/file')] }), 'file_unreadable');
    await refusal(me.send('Nobody', '', { files: [endless()] }), 'room_not_found');
    await until(async () => (await stored(server, me)).files === 0);
  });

  it('is held to the number of files by the server too', async () => {
    const files = await Promise.all(
      [1, 2, 3, 4].map(async () => (await me.files.upload(Buffer.alloc(1))).id),
    );
    await refusal(me.connection.call('messages.send', { room, text: '', files }), 'too_many_files');
  });

  it("stops at its sender's quota, which sent files and waiting uploads both count against", async () => {
    await me.send(room, '', { files: [megabyte] });
    await me.files.upload(megabyte.subarray(0, 500_000));
    for (const file of [megabyte, endless()])
      expect((await refusal(me.files.upload(file), 'file_quota')).message).to.include('2 MB');
    await me.files.upload(megabyte.subarray(0, 500_000));
    await refusal(me.files.upload(Buffer.alloc(0)), 'file_quota');
    expect(await stored(server, me)).to.eql({ files: 3, bytes: 2_000_000 });
    await bot.send(room, '', { files: [megabyte] });
  });

  it('that is cut off, or has the wrong hash, leaves no half file', async () => {
    const sending = beginUpload(me, { name: 'cut' }, { 'content-length': 900_000 });
    sending.write(Buffer.alloc(400_000));
    await until(async () => (await stored(server, me)).bytes > 0);
    sending.destroy();
    await until(async () => (await stored(server, me)).files === 0);

    const { error } = await beginUpload(me, { name: 'wrong', sha256: sha256('a') }).end('b').answer;
    expect(error.code).to.equal('file_corrupt');
    expect(await stored(server, me)).to.eql(nothing);
  });

  it('whose first chunks the database has lost is refused, and not stored with a gap', async () => {
    const sending = beginUpload(me, { name: 'gap' });
    sending.write(Buffer.alloc(70_000));
    await until(async () => (await stored(server, me)).bytes > 0);
    // As after a crash, which takes back the commits that had not waited for the disk.
    await server.sql(
      'WITH f AS (UPDATE files SET bytes = 0 WHERE owner_id = $1 RETURNING id) DELETE FROM file_chunks USING f WHERE file_id = f.id',
      [me.id],
    );
    expect((await sending.end().answer).error.code).to.equal('unavailable');
    expect(await stored(server, me)).to.eql(nothing);
  });

  it('that no message took is pruned, and no other is', async () => {
    await me.send(room, '', { files: [Buffer.from('kept')] });
    await me.files.upload(megabyte);
    await server.advanceClock(2.1 * 3_600_000);
    await me.files.upload(Buffer.from('new'));
    await server.start('dispatcher');
    await until(async () => (await stored(server, me)).files < 3);
    expect(await stored(server, me)).to.eql({ files: 2, bytes: 7 });
  });
});
