// `tm chat`: lines from a terminal or a pipe become the turns of a conversation.
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { parseRoomReference } from '../../shared/contract/references.js';
import type { Room } from '../../shared/contract/schemas/rooms.js';
import type { Context } from '../framework/context.js';
import { myLatestQuestions } from '../input/last-thread.js';
import { named, quoted } from '../output/format.js';
import { Editor } from '../screen/editor.js';
import { Screen } from '../screen/screen.js';
import { Style } from '../screen/style.js';
import { Conversation } from './conversation.js';
import { fileNamed, help, isOwnCommand, readLine } from './own-commands.js';
import { type Keyboard, Prompts } from './prompts.js';
import { ChatView } from './view.js';

const usualPrompt = '> ';

export async function chat(context: Context, agent: string | undefined, resumes: boolean): Promise<void> {
  const { client, output, tm } = context;
  const room = await findRoom(context, agent);
  const [me, earlier] = await Promise.all([client.whoami(), myLatestQuestions(client, room.id)]);
  const isInteractive = output.mode === 'text' && process.stdin.isTTY && new Style(process.stdout).isTerminal;
  const screen = new Screen(isInteractive ? process.stdout : process.stderr);
  const view = new ChatView(context, screen, isInteractive);
  let editor: Editor | undefined;
  let attached: string[] = [];
  let leave = () => {};
  const left = new Promise<void>((resolve) => (leave = resolve));

  const keyboard: Keyboard = {
    isFree: () => editor?.isEmpty ?? false,
    offer(prompt) {
      editor?.replaceLine('');
      if (editor) editor.prompt = prompt ?? usualPrompt;
    },
  };
  const prompts = new Prompts(client, screen, tm, isInteractive ? keyboard : undefined);
  const conversation = new Conversation(context, room, view, prompts);

  /** What could not be sent is put back, so that nothing typed is lost. */
  async function hear(line: string): Promise<void> {
    try {
      const read = readLine(line);
      if ('text' in read) {
        if (read.text.trim() === '' && attached.length === 0) return;
        await conversation.send(read.text, attached);
        attached = [];
      } else if (read.name === 'attach') {
        attached = read.argument === '' ? [] : [...attached, fileNamed(read.argument)];
        view.remark(
          `With your next message: ${attached.map((path) => basename(path)).join(', ') || 'no file'}`,
        );
      } else if (read.name === 'new') {
        conversation.beginAnew();
        view.remark('Your next message begins a new thread.');
      } else if (read.name === 'help') screen.print('', help.split('\n'), '');
      else leave();
    } catch (error) {
      view.fault(messageOf(error));
      if (editor?.isEmpty && !prompts.shown) editor.replaceLine(line);
    }
  }

  function openEditor(): Editor {
    let heard = Promise.resolve();
    return new Editor(process.stdin, screen, {
      history: earlier.map(({ payload }) => payload.text),
      onLine(line) {
        if (prompts.shown && !isOwnCommand(line)) prompts.answer(line.replace(/^\/\//, '/'));
        else heard = heard.then(() => hear(line));
      },
      onInterrupt() {
        if (conversation.stopSending()) return;
        heard = heard.then(async () => {
          if (conversation.isBusy)
            await conversation
              .cancel()
              .catch((error: unknown) => view.fault(`${messageOf(error)} /quit leaves.`));
          else if (editor?.isEmpty) leave();
          else editor?.replaceLine('');
        });
      },
      onEnd: () => void heard.then(leave),
      onChange: prompts.showNext,
    });
  }

  /** A line is read only when the one before it has been answered, and none answers a request that it never saw. */
  async function readPipe(): Promise<void> {
    let isOver = false;
    void left.then(() => (isOver = true));
    await conversation.settled;
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
      await hear(line.replace(/^\uFEFF/, ''));
      await conversation.settled;
      if (isOver) break;
    }
  }

  try {
    const last = earlier.at(-1);
    if (isInteractive)
      view.remark(
        `${resumes && last ? 'Your last thread' : 'A new thread'} with ${room.name}. /help lists the commands.`,
      );
    if (isInteractive) (editor = openEditor()).prompt = usualPrompt;
    if (resumes && last) await conversation.resume(last);
    context.untilInterrupted().addEventListener('abort', leave);
    if (isInteractive) conversation.watch(me.id).catch((error: unknown) => view.fault(messageOf(error)));
    await Promise.race([left, ...(isInteractive ? [] : [readPipe()])]);
  } finally {
    const wasBusy = conversation.isBusy;
    editor?.close();
    process.stdin.destroy();
    await conversation.leave();
    const goOn = `To go on: ${tm} chat${agent === undefined ? '' : ` ${quoted(agent)}`} -c`;
    if (wasBusy || (isInteractive && conversation.hasBegun))
      view.remark(wasBusy ? `${room.name} goes on working. ${goOn}` : goOn);
    screen.close();
  }
}

async function findRoom({ client, tm }: Context, agent?: string): Promise<Room> {
  if (agent !== undefined) {
    const room = await client.rooms.get(parseRoomReference(agent));
    if (room.kind === 'direct') return room;
    throw new TmError(
      'usage',
      `A chat is with one contact. For a group: ${tm} ask ${quoted(agent)} TEXT --mention NUMBER`,
    );
  }
  const agents = (await client.contacts.list()).filter(({ kind, roomId }) => kind === 'agent' && roomId);
  if (agents.length === 1) return client.rooms.get(agents[0]?.roomId ?? '');
  const choice = `Name one of your agents: ${agents.slice(0, 10).map(named).join(', ')}.`;
  throw new TmError(
    'usage',
    agents.length > 0 ? choice : 'No agent is your contact yet. "tm up" starts one.',
  );
}
