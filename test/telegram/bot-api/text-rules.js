// What the Bot API asks of a message's text, entities and buttons.

export class Refusal extends Error {
  constructor(code, description, parameters) {
    super(description);
    this.body = { ok: false, error_code: code, description, parameters };
  }
}

export const badRequest = (why) => new Refusal(400, `Bad Request: ${why}`);

const styles = ['bold', 'italic', 'underline', 'strikethrough', 'spoiler'];
const code = ['code', 'pre'];
const known = [...styles, ...code, 'blockquote', 'text_link'];

/** Telegram mends some of these in silence, by dropping the entities. Here they are all refused. */
export function checkText({ text, entities = [] }) {
  if (typeof text !== 'string' || text.trim() === '') throw badRequest('message text is empty');
  if (!text.isWellFormed()) throw badRequest('text must be encoded in UTF-8');
  if (text.length > 4096) throw badRequest('message is too long');
  if (entities.length > 100) throw badRequest('entities after the hundredth would be dropped');
  if (entities.reduce((sum, { url = '' }) => sum + 12 + Buffer.byteLength(url), 0) > 9500)
    throw badRequest('ENTITIES_TOO_LONG');
  for (const entity of entities) {
    const { type, offset, length, url } = entity;
    if (!known.includes(type)) throw badRequest("can't parse MessageEntity: Unsupported type specified");
    if (!(offset >= 0 && length > 0 && offset + length <= text.length))
      throw badRequest(`entity beginning at UTF-16 offset ${offset} ends after the end of the text`);
    if (!text.slice(offset, offset + length).isWellFormed())
      throw badRequest('entity begins or ends in a middle of a UTF-16 symbol');
    if (type === 'text_link' && !/^(https?:\/\/[^/?#]+\.[^/?#]+|tg:\/\/)/i.test(url))
      throw badRequest(`entity URL '${url}' is invalid: Wrong HTTP URL`);
    for (const other of entities) if (other !== entity) checkNesting(entity, other);
  }
}

function checkNesting(one, other) {
  const end = ({ offset, length }) => offset + length;
  if (end(one) <= other.offset || end(other) <= one.offset) return;
  const holds = (outer, inner) => outer.offset <= inner.offset && end(inner) <= end(outer);
  const types = [one.type, other.type];
  const mayNest = types.includes('blockquote')
    ? one.type !== other.type
    : types.some((type) => styles.includes(type)) && !types.some((type) => code.includes(type));
  if (!mayNest || !(holds(one, other) || holds(other, one)))
    throw badRequest(`${one.type} and ${other.type} cannot overlap so`);
}

export function checkButtons({ inline_keyboard: rows } = { inline_keyboard: [] }) {
  if (rows.some((row) => row.length > 8) || rows.flat().length > 100)
    throw badRequest('reply markup is too long');
  for (const { text, callback_data: data = '' } of rows.flat()) {
    if (!text) throw badRequest("can't parse inline keyboard button: Text buttons are unallowed");
    if (data === '' || Buffer.byteLength(data) > 64) throw badRequest('BUTTON_DATA_INVALID');
  }
}
