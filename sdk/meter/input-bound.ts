// The most tokens that a request's input can be. No token is shorter than a byte, but that alone is four times
// too much for a long conversation. So what an earlier call has sent is taken at the provider's count of it.
import { createHash } from 'node:crypto';
import type { Body } from './apis/api.js';

/** What a provider adds to a prompt: always, and to explain tools. */
const framingTokens = { plain: 64, tools: 2000 };
const imageTokens = 8000;
/** For a document, a recording or something that the provider has stored, unless the provider counts it. */
export const unseenTokens = 200_000;
const rememberedCalls = 32;

const unseenTypes = /^(document|input_file|file|input_audio|item_reference)$/;
const unseenFields = /^(previous_response_id|conversation|prompt|cached_?content|file_?data|inline_?data)$/i;

interface Piece {
  digest: string;
  tokens: number;
  isUnseen: boolean;
}

export interface Prompt {
  model: string;
  pieces: Piece[];
  framing: number;
  /** The dearest kind of cache that it asks to be written. */
  cache?: 'short' | 'long';
}

function isImage(field: string, { type, mimeType, mime_type }: Body): boolean {
  if (/^inline_?data$/i.test(field)) return String(mimeType ?? mime_type).startsWith('image/');
  return type === 'image' || type === 'input_image' || type === 'image_url';
}

/** Each message, tool and setting is one piece. */
export function readPrompt(model: string, body: Body): Prompt {
  let cache: Prompt['cache'];

  function pieceOf(name: string, value: unknown): Piece {
    const hash = createHash('sha256').update(name);
    let [images, unseen] = [0, unseenFields.test(name) && value ? 1 : 0];
    const text = JSON.stringify(value, (field, part: unknown) => {
      if (typeof part !== 'object' || part === null) return part;
      const { type, ttl } = part as Body;
      // An agent moves this mark from call to call.
      if (field === 'cache_control' && type === 'ephemeral' && JSON.stringify(part).length < 100) {
        cache = ttl === '1h' ? 'long' : (cache ?? 'short');
        return undefined;
      }
      // A tool's schema or its arguments may look like anything, and are text all the same.
      if (name === 'tools') return part;
      if (isImage(field, part as Body)) images++;
      else if (/^(file|inline)_?data$/i.test(field) || (typeof type === 'string' && unseenTypes.test(type)))
        unseen++;
      return part;
    });
    // The bytes of an image say nothing of its tokens.
    const bytes = Buffer.byteLength(images > 0 ? withoutImageData(value) : text);
    return {
      digest: hash.update(text).digest('base64'),
      tokens: name.length + bytes + images * imageTokens + unseen * unseenTokens,
      isUnseen: unseen > 0,
    };
  }

  const pieces = Object.entries(body).flatMap(([name, value]) =>
    name === 'cache_control'
      ? pieceOf(name, { [name]: value })
      : (Array.isArray(value) ? value : [value]).map((item: unknown) => pieceOf(name, item)),
  );
  return { model, pieces, cache, framing: body.tools ? framingTokens.tools : framingTokens.plain };
}

function withoutImageData(value: unknown): string {
  return JSON.stringify(value, function (this: Body, field, part: unknown) {
    if (typeof part !== 'string') return part;
    const isData = field === 'data' && String(this.media_type ?? this.mimeType).startsWith('image/');
    return isData || (/^(image_)?url$/.test(field) && part.startsWith('data:image/')) ? '' : part;
  });
}

/** One worker's memory of what its latest calls' inputs came to. It holds digests, and no text. */
export function createInputBound() {
  const counted: { model: string; digests: string[]; tokens: number }[] = [];

  function beside(known: { digests: string[]; tokens: number }, { pieces, framing }: Prompt) {
    const unused = new Map<string, number>();
    for (const digest of known.digests) unused.set(digest, (unused.get(digest) ?? 0) + 1);
    const added = pieces.filter(({ digest }) => {
      const left = unused.get(digest) ?? 0;
      unused.set(digest, left - 1);
      return left <= 0;
    });
    return {
      tokens: added.reduce((sum, { tokens }) => sum + tokens, known.tokens + framing),
      isGuess: added.some(({ isUnseen }) => isUnseen),
    };
  }

  return {
    /** `isGuess` if the request holds or names something whose size cannot be seen. */
    of(prompt: Prompt): { tokens: number; isGuess: boolean } {
      return counted
        .filter(({ model }) => model === prompt.model)
        .map((known) => beside(known, prompt))
        .reduce(
          (least, bound) => (bound.tokens < least.tokens ? bound : least),
          beside({ digests: [], tokens: 0 }, prompt),
        );
    },
    learn({ model, pieces }: Prompt, tokens: number): void {
      counted.unshift({ model, digests: pieces.map(({ digest }) => digest), tokens });
      counted.splice(rememberedCalls);
    },
  };
}
export type InputBound = ReturnType<typeof createInputBound>;
