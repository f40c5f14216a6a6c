import { spawnSync } from 'node:child_process';
import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import { openSessionStore } from '#dist/sdk/agents/sessions/store.js';
import { useFolder, withVariables } from '../support/handlers.js';
import { refusal } from '../support/waiting.js';

const session = (id) => ({ id, seenSeq: '1', replies: [] });
const job = (more) => ({ runtimeId: 'r', threadId: 't', signal: new AbortController().signal, ...more });

describe("an agent's session", () => {
  const folder = useFolder();
  let hold, fileEndingIn;

  beforeEach(async () => {
    const TM_CONFIG_DIR = folder.path('config');
    const sessions = join(TM_CONFIG_DIR, 'sessions');
    hold = await withVariables({ TM_CONFIG_DIR }, () => openSessionStore('claude', '/work'));
    fileEndingIn = (end) =>
      join(
        sessions,
        readdirSync(sessions).find((name) => name.endsWith(end)),
      );
  });

  async function heldWith(id) {
    const held = await hold(job());
    held.save(session(id));
    return held;
  }

  it('belongs to one thread, task and runtime', async () => {
    (await heldWith('a')).release();
    const others = [{}, { threadId: 'u' }, { task: { id: 'k' } }, { runtimeId: 's' }];
    const found = await Promise.all(others.map((more) => hold(job(more))));
    expect(found.map(({ stored }) => stored?.id)).to.eql(['a', undefined, undefined, undefined]);
  });

  it('is handed from one attempt to the next, and a wait for it ends with the job', async () => {
    const first = await heldWith('a');
    const stop = new AbortController();
    const [second, stopped] = [hold(job()), hold(job({ signal: stop.signal }))];
    await nextTurn();
    stop.abort();
    await refusal(stopped);
    first.save(session('b'));
    first.release();
    expect((await second).stored.id).to.equal('b');
  });

  it('goes on after its worker has died', async () => {
    await heldWith('a');
    writeFileSync(fileEndingIn('.lock'), `token ${spawnSync('true').pid} ${hostname()}`);
    expect((await hold(job())).stored.id).to.equal('a');
  });

  it('is left to a worker that is frozen, which can then save nothing', async () => {
    const frozen = await heldWith('a');
    utimesSync(fileEndingIn('.lock'), 0, 0);
    const next = await hold(job());
    expect(next.stored).to.equal(undefined);
    next.save(session('b'));
    frozen.save(session('a'));
    frozen.release();
    next.release();
    expect((await hold(job())).stored.id).to.equal('b');
  });

  it('is taken for lost if its record is garbled', async () => {
    (await heldWith('a')).release();
    writeFileSync(fileEndingIn('.json'), '{"id": "--help"');
    expect((await hold(job())).stored).to.equal(undefined);
  });
});
