import { expect } from 'chai';
import fc from 'fast-check';
import { describeHit } from '#dist/cli/output/search.js';
import { findTerms, termsOf, wordsOf } from '#dist/shared/text/search-words.js';
import { textsOf } from '../support/by-hand.js';
import { useCli } from '../support/cli.js';
import { connectAs } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('a search', () => {
  const server = useServer();
  const cli = useCli();
  let me, bot, room;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));
  const find = async (words, options, by = me) => textsOf(await by.search(words, options));

  /** Messages as an earlier release stored them, with nothing said to the index. */
  async function storeOld(count, text) {
    await server.sql(
      `WITH room AS (UPDATE rooms SET last_seq = last_seq + $3 WHERE id = $1 RETURNING last_seq - $3 AS before)
       INSERT INTO messages (id, room_id, seq, sender_id, thread_id, created_at, text)
       SELECT gen_random_uuid(), $1, before + n, $2, $1, tm_now(), $4 || ' n' || n FROM room, generate_series(1, $3::int) n`,
      [room, bot.id, count, text],
    );
  }

  it('minds neither case nor Turkish letters, and finds identifiers and phrases', async () => {
    const table = {
      istanbul: 'İSTANBUL için',
      sifre: 'Şifre: yok',
      IŞIK: 'bir ışık',
      'ÇAĞRI GÜNÜ': 'gunu cagri',
      'use-messages.ts': `${'a.ts '.repeat(400)}in src/use-messages.ts:12`,
      econnreset: 'read \u001b[31mECONNRESET\u001b[0m.',
      '"red fox"': 'a Red\nfox',
      strasse: 'Straße',
      東京: '明日は東京へ行く',
      '🚀': 'Shipped🚀',
    };
    for (const text of [...Object.values(table), 'fox, red', 'messages that use ts', 'Şifreler', '京都の東'])
      await bot.send(room, text);
    for (const [words, text] of Object.entries(table)) expect(await find(words), words).to.eql([text]);
    expect(await find('red fox')).to.eql(['fox, red', 'a Red\nfox']);
  });

  it("finds a file's name", async () => {
    await bot.send(room, 'See', { files: [{ name: 'Çıktı-2.log', data: 'inside' }] });
    expect([await find('cikti'), await find('inside'), await find('"see cikti"')]).to.eql([['See'], [], []]);
  });

  it('narrows by room, sender and time', async () => {
    const other = await server.identity('Işıl');
    await server.befriend(me, other);
    await bot.send(room, 'plum old');
    await server.advanceClock(3_600_000);
    await other.send('Me', 'plum hers');
    await me.send(room, 'plum mine');
    expect(await find('plum', { room: 'Bot' })).to.eql(['plum mine', 'plum old']);
    expect(await find('plum', { from: 'isil' })).to.eql(['plum hers']);
    expect(await find('plum', { from: bot.number })).to.eql(['plum old']);
    expect(await find('plum', { withinMs: 1_800_000 })).to.eql(['plum mine', 'plum hers']);
    await refusal(me.search('plum', { from: 'Nobody' }), 'identity_not_found');
  });

  it('gives no hit to a stranger, a removed member or a token without read', async () => {
    const team = (await me.rooms.create('team', { members: [bot.number] })).id;
    await me.send(team, 'quince');
    expect(await find('quince', {}, bot)).to.eql(['quince']);
    await refusal(
      server.client((await bot.tokens.create({ scopes: ['write'] })).token).search('quince'),
      'insufficient_scope',
    );
    await me.rooms.remove(team, bot.number);
    for (const by of [bot, await server.identity('Stranger')]) {
      expect(await by.search('quince', { limit: 1 })).to.eql({ messages: [], next: null });
      await refusal(by.search('quince', { room: team }), 'room_not_found');
    }
  });

  it('finds what was stored before there was an index, and pages through old and new with no gap', async () => {
    await server.stop('dispatcher');
    await storeOld(5, 'medlar');
    await storeOld(4500, 'filler');
    await storeOld(5, 'medlar');
    expect(await me.search('medlar')).to.include({ indexing: true });
    await server.start('dispatcher');
    await until(
      async () =>
        (await server.sql('SELECT FROM search_cursors WHERE room_id = $1 AND seq = 4510', [room])).length,
    );
    const seqs = [];
    for (let after; after !== null;) {
      const page = await me.search('medlar', { limit: 3, after });
      expect(page).to.have.keys('messages', 'next');
      seqs.push(...page.messages.map(({ seq }) => Number(seq)));
      after = page.next;
    }
    expect(seqs).to.eql([4510, 4509, 4508, 4507, 4506, 5, 4, 3, 2, 1]);
  });

  it('takes any input, and finds any message by its own text', async () => {
    for (const words of [
      '',
      '"',
      "' & | ! <-> :* ( \\",
      '\0\ud800',
      '%',
      '_',
      'a'.repeat(100_000),
      'a b '.repeat(9000),
    ])
      expect(await find(words)).to.eql([]);
    const piece = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.string(),
      fc.constantFrom('İ', '½', 'ﷺ', 'ʼ', 'ß'.repeat(3000)),
    );
    const texts = fc
      .sample(fc.array(piece, { maxLength: 2 }), { seed: 18, numRuns: 40 })
      .map((pieces) => `x ${pieces.join('')}`);
    for (const text of texts) {
      await bot.send(room, text);
      expect(await find(text, { limit: 1 })).to.eql([text]);
    }
  });

  it('is on the command line, marked only on a terminal, and in MCP', async () => {
    const message = await bot.send(room, 'First line\nThe ŞİFRE is \u001b]0;x\u0007gone');
    const tm = cli.profile('me', me);
    expect(await cli.json([...tm, 'search', 'sifre', '--since', '30d'])).to.eql({
      messages: [message],
      next: null,
    });
    const printed = async (env) => (await cli.run([...tm, 'search', 'sifre'], { env })).stdout;
    expect(await printed()).to.match(/^Bot #1 .*\n {2}The ŞİFRE is gone\n$/);
    expect(await printed({ FORCE_COLOR: '1', NO_COLOR: undefined })).to.include(
      'The \u001b[1m\u001b[33mŞİFRE\u001b[39m\u001b[22m is gone',
    );
    const host = await connectAs(me);
    const found = await host.call('search', { words: 'sifre' }).finally(host.close);
    expect(found.messages.map(({ id }) => id)).to.eql([message.messageId]);
  });
});

describe("a search's marks", () => {
  it('cover whole phrases, and show the part of a long line that matches', () => {
    const message = { seq: '1', createdAt: '2030-01-01T00:00:00Z', sender: { name: 'A', number: '1' } };
    const marked = (text, words) =>
      describeHit({ ...message, payload: { text } }, { name: 'r' }, termsOf(words), (match) => `[${match}]`)
        .split('\n')
        .slice(1);
    expect(marked('no\nuse use-messages.ts red\nfox', 'use-messages.ts "red fox"')).to.eql([
      '  use [use-messages.ts] [red]',
      '  [fox]',
    ]);
    expect(marked(`${'a '.repeat(500)}İz ${'b '.repeat(500)}`, 'iz')[0]).to.match(
      /^ {2}…(a ){30}\[İz\]( b)+…$/,
    );
  });

  it('are found for each word of any text', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'aİıIŞş\u0301 -.東ß1') }), (text) => {
        for (const word of wordsOf(text)) expect(findTerms(text, [[word]]), word).to.not.eql([]);
      }),
      { seed: 18 },
    );
  });
});
