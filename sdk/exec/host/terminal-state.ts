/* eslint-disable no-control-regex -- it reads a terminal's control sequences */
import { TmError } from '../../../shared/contract/errors.js';

const sequences = /\u001b\[(?:\?([\d;]{1,32})([hl])|6n)/g;
const unfinishedSequence = /\u001b(?:\[\??[\d;]{0,32})?$/;
const [pasteStart, pasteEnd] = ['\u001b[200~', '\u001b[201~'];

/** The little of a terminal that input depends on, learnt from what the program prints. */
export class TerminalState {
  applicationCursor = false;
  #unfinished = '';

  /** Returns what a terminal would answer: line editors wait to be told where the cursor is. */
  read(output: string): string {
    const text = this.#unfinished + output;
    this.#unfinished = unfinishedSequence.exec(text.slice(-40))?.[0] ?? '';
    let answer = '';
    for (const [, modes, change] of text.matchAll(sequences)) {
      if (modes === undefined) answer += '\u001b[1;1R';
      else if (modes.split(';').includes('1')) this.applicationCursor = change === 'h';
    }
    return answer;
  }
}

export function bracketPaste(text: string): string {
  if (text.includes(pasteEnd)) {
    throw new TmError(
      'invalid_request',
      'text: holds the mark that ends a bracketed paste, so the rest would be typed. Remove it, or pass bracketed: false.',
    );
  }
  return pasteStart + text + pasteEnd;
}
