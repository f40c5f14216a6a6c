// A request as the meter sees it: pieces, each with the most tokens that it can be. No token is shorter than a byte.
import { createHash } from 'node:crypto';
import type { Body } from './apis/api.js';

/** What a provider adds to a prompt: always, and to explain tools. */
const framingTokens = { plain: 64, tools: 2000 };
const imageTokens = 8000;
/** For a document, a recording or something that the provider has stored, unless the provider counts it. */
const unseenTokens = 200_000;

const unseenTypes = /^(document|input_file|file|input_audio|item_reference)$/;
const unseenFields = /^(previous_response_id|conversation|prompt|cached_?content|(file|inline)_?data)$/i;
/** Only these lead to a message's blocks. Anywhere else, as in a tool's arguments, all is text whatever it looks like. */
const blockFields = /^(content|output|parts|function_?response)$/i;

export interface Piece {
  digest: string;
  tokens: number;
  /** Its size cannot be seen, and may differ from one call to the next. */
  isUnseen: boolean;
}

export interface Prompt {
  /** The model, and the settings by which the provider leaves some of the prompt out. */
  counter: string;
  pieces: Piece[];
  framing: number;
  /** The dearest kind of cache that it asks to be written. */
  cache?: 'short' | 'long';
}

function isImage({ type, inlineData, inline_data }: Body): boolean {
  const { mimeType, mime_type } = (inlineData ?? inline_data ?? {}) as Body;
  const media = mimeType ?? mime_type;
  if (typeof media === 'string') return type === undefined && media.startsWith('image/');
  return type === 'image' || type === 'input_image' || type === 'image_url';
}

/** Each message, tool and setting is one piece. */
export function readPrompt(model: string, body: Body): Prompt {
  let cache: Prompt['cache'];

  function noteCache(mark: unknown): void {
    if (mark) cache = (mark as Body).ttl === '1h' ? 'long' : (cache ?? 'short');
  }

  function pieceOf(name: string, value: unknown): Piece {
    let [images, unseen] = [0, unseenFields.test(name) && value ? 1 : 0];

    /** Without its images, whose bytes say nothing of their tokens, and the cache's mark, which moves from call to call. */
    function textOf(block: unknown): unknown {
      if (Array.isArray(block)) return block.map(textOf);
      if (typeof block !== 'object' || block === null) return block;
      const { cache_control, ...rest } = block as Body;
      noteCache(cache_control);
      const fields = Object.entries(rest);
      if (isImage(rest)) {
        images++;
        return fields.filter(([field]) => !/^(source|image_url|inline_?data)$/i.test(field));
      }
      const isOfUnseenType = typeof rest.type === 'string' && unseenTypes.test(rest.type);
      if (isOfUnseenType || fields.some(([field]) => unseenFields.test(field))) unseen++;
      return fields.map(([field, part]) => [field, blockFields.test(field) ? textOf(part) : part]);
    }

    const text = name + JSON.stringify(textOf(value));
    return {
      // What one image came to says nothing of another.
      digest: createHash('sha256')
        .update(images > 0 ? name + JSON.stringify(value) : text)
        .digest('base64'),
      tokens: Buffer.byteLength(text) + images * imageTokens + unseen * unseenTokens,
      isUnseen: unseen > 0,
    };
  }

  noteCache(body.cache_control);
  const pieces = Object.entries(body).flatMap(([name, value]) =>
    (Array.isArray(value) ? value : [value]).map((item: unknown) => pieceOf(name, item)),
  );
  const counter = JSON.stringify([model, body.context_management, body.truncation]);
  return { counter, pieces, cache, framing: body.tools ? framingTokens.tools : framingTokens.plain };
}
