import type { OutputReader, Verdict } from './output-reader.js';

/** All of stdout is the answer. Only a clean exit says that it is complete. */
export function readTextOutput(): OutputReader {
  const chunks: Buffer[] = [];
  let verdict: Verdict | undefined;
  return {
    write: (chunk) => chunks.push(chunk),
    end(clean) {
      if (clean) verdict = { answer: new TextDecoder().decode(Buffer.concat(chunks)) };
    },
    verdict: () => verdict,
    expected: 'an answer',
  };
}
