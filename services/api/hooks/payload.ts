// A delivery's body as fields, and as the file that its question carries.
import { TmError, hasCode } from '../../../shared/contract/errors.js';
import { refuseDeepJson } from '../refusal.js';

export interface Payload {
  fields: unknown;
  file?: { name: string; type?: string; bytes: Buffer };
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function readPayload(body: Buffer, contentType: string, github: boolean): Payload {
  const isForm = /^application\/x-www-form-urlencoded\b/i.test(contentType);
  if (github)
    return readJson(isForm ? Buffer.from(new URLSearchParams(body.toString()).get('payload') ?? '') : body);
  if (body.length === 0) return { fields: {} };
  if (/^application\/([\w.-]+\+)?json\b/i.test(contentType)) return readJson(body);
  // Unless they are told otherwise, curl calls JSON a form and fetch calls it plain text.
  try {
    if (/^\s*[[{]/.test(body.toString('latin1', 0, 100))) return readJson(body);
  } catch (error) {
    // Plain text may well begin with a bracket. A form does not.
    if (isForm || !hasCode(error, 'invalid_json')) throw error;
  }
  const fields = isForm ? Object.fromEntries(new URLSearchParams(body.toString())) : {};
  return { fields, file: { name: 'payload.txt', bytes: body } };
}

function readJson(bytes: Buffer): Payload {
  let fields: unknown;
  try {
    fields = JSON.parse(utf8.decode(bytes));
  } catch {
    throw new TmError('invalid_json', 'The body is not JSON, in UTF-8 and not compressed.');
  }
  refuseDeepJson(fields);
  return { fields, file: { name: 'payload.json', type: 'application/json', bytes } };
}
