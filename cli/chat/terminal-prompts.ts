// Requests that are answered on the terminal, which is taken only while one is shown.
import { openSync } from 'node:fs';
import { ReadStream } from 'node:tty';
import type { Context } from '../framework/context.js';
import { Editor } from '../screen/editor.js';
import { Screen } from '../screen/screen.js';
import { type Keyboard, Prompts } from './prompts.js';

/** `onInterrupt` is called once the terminal has been given back. */
export function openPrompts({ client, tm }: Context, onInterrupt: () => void) {
  const screen = new Screen(process.stderr);
  const terminal = screen.style.isTerminal ? openTerminal() : undefined;
  let editor: Editor | undefined;

  function closeEditor(): void {
    editor?.close();
    editor = undefined;
  }

  function close(): void {
    process.off('SIGINT', leave);
    closeEditor();
    screen.close();
    terminal?.destroy();
  }

  function leave(): void {
    close();
    onInterrupt();
  }

  // The terminal is taken only for a request, so that a question can wait in the background.
  const keyboard: Keyboard | undefined = terminal && {
    isFree: () => true,
    offer(prompt) {
      // A new editor for each prompt, so that not even a Ctrl-D that was typed ahead counts.
      closeEditor();
      if (prompt === undefined) return;
      const onLine = (line: string) => prompts.answer(line);
      editor = new Editor(terminal, screen, { onLine, onInterrupt: leave, onEnd: () => prompt && leave() });
      editor.prompt = prompt;
    },
  };
  const prompts = new Prompts(client, screen, tm, keyboard);
  process.once('SIGINT', leave);
  return { screen, prompts, close };
}

/** Stdin may be a pipe that has given the question. */
function openTerminal(): ReadStream | undefined {
  try {
    return new ReadStream(openSync('/dev/tty', 'r'));
  } catch {
    return undefined;
  }
}
