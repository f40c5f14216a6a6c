import type { Link } from '../stream/driver.js';

/** All of stdout is the answer. Only a clean exit says that it is complete. */
export async function driveText(link: Link, prompt: string): Promise<void> {
  const chunks: Buffer[] = [];
  const decoder = new TextDecoder();
  link.onOutput((chunk) => {
    chunks.push(chunk);
    link.emit({ type: 'delta', text: decoder.decode(chunk, { stream: true }), message: 'stdout' });
  });
  link.endInput(prompt);
  const { exit, fault } = await link.ended;
  const answer = new TextDecoder().decode(Buffer.concat(chunks));
  if (exit.code === 0 && !fault) link.emit({ type: 'result', ending: { type: 'answered', answer } });
}
