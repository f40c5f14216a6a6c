import { EventEmitter, once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { spawn } from '@lydell/node-pty';

export const keys = { enter: '\r', down: '\u001b[B', space: ' ', interrupt: '\u0003', clearLine: '\u0015' };

/** A program on a real terminal. */
export function openTerminal(program, args, options) {
  const terminal = spawn(program, args, { cols: 400, rows: 50, ...options });
  const changes = new EventEmitter();
  let [raw, readTo, exitCode] = ['', 0, undefined];
  const screen = () => stripVTControlCharacters(raw);
  terminal.onData((text) => changes.emit('change', (raw += text)));
  const exited = new Promise((resolve) =>
    terminal.onExit((end) => {
      exitCode = end.signal ? 128 + end.signal : end.exitCode;
      changes.emit('change');
      resolve(exitCode);
    }),
  );

  /** Waits until the text appears, after whatever was waited for last. */
  async function shows(text) {
    while (!screen().includes(text, readTo)) {
      if (exitCode !== undefined) throw new Error(`It ended without showing "${text}":\n${screen()}`);
      await once(changes, 'change');
    }
    readTo = screen().indexOf(text, readTo) + text.length;
  }

  async function answer(prompt, ...typed) {
    await shows(prompt);
    terminal.write(typed.join(''));
  }

  return {
    screen,
    raw: () => raw,
    shows,
    answer,
    exited,
    type: (text) => terminal.write(text),
    interrupt: () => exitCode === undefined && terminal.write(keys.interrupt),
    kill: () => terminal.kill('SIGKILL'),
  };
}
