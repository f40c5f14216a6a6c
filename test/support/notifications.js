// Where notifications arrive: the real ntfy server, and receivers that are strict about what Slack and Standard Webhooks take.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { freePort } from '../operations/site.js';
import { until } from './waiting.js';

export async function startNtfy(program, settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tm-ntfy-'));
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const config = join(folder, 'server.yml');
  const all = { 'listen-http': address, 'visitor-request-limit-exempt-hosts': '127.0.0.1', ...settings };
  writeFileSync(config, JSON.stringify(all));
  const child = spawn(program, ['serve', '--config', config], { cwd: folder, stdio: 'ignore' });
  const ended = once(child, 'exit');
  await until(() => fetch(`${url}/v1/health`).catch(() => undefined));
  return {
    url,
    config,
    folder,
    /** All that a phone which subscribes to the topic would get. */
    async messages(topic, headers) {
      const lines = await (await fetch(`${url}/${topic}/json?poll=1`, { headers })).text();
      return lines.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
    },
    async stop() {
      child.kill();
      await ended;
      rmSync(folder, { recursive: true });
    },
  };
}

/** `take` returns what it makes of a request, or throws to refuse it. While `answer` is set, it answers in its place. */
async function startReceiver(path, take) {
  const receiver = { received: [], refused: [], tries: [], answer: undefined };
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => '');
    receiver.tries.push({ at: Date.now(), headers: request.headers });
    if (receiver.answer) return receiver.answer(response, body);
    try {
      if (request.method !== 'POST' || request.url !== path) throw new Error('no_service');
      receiver.received.push(take(body, request.headers));
      response.end('ok');
    } catch (error) {
      receiver.refused.push(error.message);
      response.writeHead(error.message === 'no_service' ? 404 : 400).end(error.message);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}${path}`;
  return Object.assign(receiver, { url, stop: () => server.close().closeAllConnections() });
}

export const webhookSecret = `whsec_${btoa('a made-up secret of enough bytes')}`;

export function startWebhookReceiver() {
  const verifier = new Webhook(webhookSecret);
  return startReceiver('/in/made-up-path', (body, headers) => ({
    id: headers['webhook-id'],
    ...verifier.verify(body, headers),
  }));
}

const blockChars = { header: 150, section: 3000 };

/** Gives the message with `markup`: each `<…>` that Slack would act on, as a mention or a link. */
export function startSlack() {
  return startReceiver('/services/T0/B0/made-up-path', (body, headers) => {
    if (headers['content-type'] !== 'application/json') throw new Error('invalid_payload');
    const message = JSON.parse(body);
    if (!message.text) throw new Error('no_text');
    const { blocks = [] } = message;
    const fits = ({ type, text: inner }) =>
      inner.text.length > 0 &&
      inner.text.length <= blockChars[type] &&
      (inner.type === 'plain_text'
        ? !('verbatim' in inner)
        : type === 'section' && inner.type === 'mrkdwn' && !('emoji' in inner));
    if (blocks.length > 50 || !blocks.every(fits)) throw new Error('invalid_blocks');
    const parsed = [
      message.text,
      ...blocks.flatMap((block) => (block.text.type === 'mrkdwn' ? block.text.text : [])),
    ];
    return { ...message, markup: parsed.flatMap((each) => each.match(/<[^>]*>/g) ?? []) };
  });
}
