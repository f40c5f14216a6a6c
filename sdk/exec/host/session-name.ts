import { basename } from 'node:path';
import { cutToBytes, stripControls } from '../../../shared/text/text.js';

const wrappers = new Set(['sudo', 'env', 'exec', 'time', 'nice', 'nohup', 'npx']);
const preludes = new Set(['cd', 'export', 'set', 'source', '.', 'trap']);
const plainWord = /^[\p{L}\p{N}_./~+][\p{L}\p{N}_./~+:-]*$/u;

/**
 * A verb and its target, such as `npm build`. The name goes to the server in the exit notice, so it
 * leaves out what tends to hold secrets: assignments, options and what follows them, URLs, quoted text.
 */
export function sessionName(command: string): string {
  const steps = command
    .replace(/'[^']*'|"(?:[^"\\]|\\.)*"/gs, '""')
    .split(/[;&|\n(){}]+/)
    .map((step) =>
      step.split(/\s+/).filter((word) => word !== '' && !/^\w+=/.test(word) && !wrappers.has(word)),
    )
    .filter(([verb]) => verb !== undefined && plainWord.test(verb));
  const [verb = 'command', ...rest] = steps.find(([first]) => !preludes.has(first!)) ?? steps[0] ?? [];
  const target = rest[0] === 'run' && rest.length > 1 ? rest[1] : rest[0];
  const words = target && plainWord.test(target) && !target.includes('://') ? [verb, target] : [verb];
  return cutToBytes(stripControls(words.map((word) => basename(word) || word).join(' ')), 48);
}
