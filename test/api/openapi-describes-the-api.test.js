import { expect } from 'chai';
import request from 'supertest';
import { z } from 'zod';
import { routes } from '#dist/shared/contract/routes.js';
import { useServer } from '../support/server.js';

describe('GET /openapi.json', () => {
  const server = useServer();
  let document, operations;

  before(async () => {
    document = (await request(server.url).get('/openapi.json').expect(200)).body;
    const all = Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method })),
    );
    operations = Object.fromEntries(all.map((operation) => [operation.operationId, operation]));
  });

  it('has every route, with a parameter for each part of its path and no dangling reference', () => {
    expect(operations).to.have.keys(Object.keys(routes));
    for (const { path, parameters } of Object.values(operations)) {
      const declared = parameters
        .filter((parameter) => parameter.in === 'path' && parameter.required)
        .map(({ name }) => `{${name}}`);
      expect(declared, path).to.have.members(path.match(/\{\w+\}/g) ?? []);
    }
    expect([...new Set(JSON.stringify(document).match(/"\$ref":"[^"]*"/g))]).to.eql([
      '"$ref":"#/components/schemas/Error"',
    ]);
  });

  it('states the byte limits that JSON Schema cannot', () => {
    const { properties } = operations['messages.send'].requestBody.content['application/json'].schema;
    expect(properties.text.description).to.include('16000 UTF-8 bytes');
  });

  it('is true of what the server answers', async () => {
    const { me, bot, room } = await server.pair();
    await server.worker(bot, {
      handler: async (job) => ({ reply: (await job.askPerson({ text: 'Who?' })).text }),
    });
    const asking = me.ask(bot.number, 'hello');
    const [asked] = await me.requests.list({ waitMs: 50_000 });
    await me.requests.answer(asked.messageId, 'Me');
    const { messageId } = await asking;
    const fields = { room, messageId, runtime: 'assistant' };
    const readable = Object.values(operations).filter(
      ({ method, path }) => method === 'get' && !/\{(?!(room|messageId|runtime)\})/.test(path),
    );
    expect(readable.length).to.be.above(15);
    for (const { path, responses } of readable) {
      const [given, { token }] = path.includes('/requests/') ? [asked, me] : [fields, bot];
      const { body } = await request(server.url)
        .get(path.replace(/\{(\w+)\}/g, (_, name) => given[name]))
        .auth(token, { type: 'bearer' })
        .expect(200);
      expect(
        z.fromJSONSchema(responses[200].content['application/json'].schema).safeParse(body).error?.message,
        path,
      ).to.equal(undefined);
    }
  });
});
