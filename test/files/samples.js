import { createHash, randomBytes } from 'node:crypto';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

export const sha256 = (data) => createHash('sha256').update(data).digest('hex');

/** One red pixel. */
export const png = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
);

export const samples = [
  { name: 'noise.bin', data: randomBytes(700_001) },
  { name: 'empty', data: Buffer.alloc(0) },
  { name: 'Çalışma İzni ğüşöı.txt', data: Buffer.from('İyi günler\r\n') },
];

/** As `samples` has them. */
export function fetchAll(client, files) {
  return Promise.all(files.map(async (file) => ({ name: file.name, data: await client.files.read(file) })));
}

/** Of all identities, or of one. */
export async function stored(server, owner) {
  const [counts] = await server.sql(
    `SELECT count(*)::int AS files, coalesce(sum((SELECT sum(length(data)) FROM file_chunks WHERE file_id = id)), 0)::int AS bytes
     FROM files WHERE owner_id = coalesce($1, owner_id)`,
    [owner?.id],
  );
  return counts;
}

/** An upload whose body the test writes itself. `answer` has the status and the JSON. */
export function beginUpload({ token, connection }, fields, headers = {}) {
  const sending = request(`${connection.server}/v1/files?${new URLSearchParams(fields)}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, ...headers },
  });
  const answer = new Promise((resolve) => {
    sending.on('response', async (response) =>
      resolve({ status: response.statusCode, ...(await json(response)) }),
    );
    sending.on('error', (error) => resolve({ error }));
  });
  sending.flushHeaders();
  return Object.assign(sending, { answer });
}
