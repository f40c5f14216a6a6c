// The commands with which an agent asks those that it talks to.
import { isUuid } from '../../../shared/contract/references.js';
import type { MoreCommands } from './reading-commands.js';

export interface TalksTo {
  /** The command that runs `tm` as this agent. */
  tm: string;
  names: string[];
}

/** Only options that reach no other room, server or profile, and no file that it could not read. */
export function askingCommands({ tm, names }: TalksTo): MoreCommands {
  return ([program, verb, whom = '', ...words], staysInside) => {
    if (program !== tm || !(verb === 'ask' ? names.includes(whom) : verb === 'wait' && isUuid(whom)))
      return false;
    for (let word; (word = words.shift()) !== undefined;) {
      if (word === '--attach' || word === '--timeout') {
        const value = words.shift();
        if (value === undefined || /^[-~]/.test(value) || !staysInside(value)) return false;
      } else if (word.startsWith('-') && word !== '--stdin') return false;
    }
    return true;
  };
}
