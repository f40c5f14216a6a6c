// What `tm ask` and `tm wait` show on stderr while they wait.
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import type { Context } from '../framework/context.js';
import { followTurn } from './follow-turn.js';
import { openPrompts } from './terminal-prompts.js';

export async function watchQuestion(
  context: Context,
  messageId: string,
  { timeoutMs, onInterrupt }: { timeoutMs?: number; onInterrupt: () => void },
): Promise<QuestionStatus> {
  const { screen, prompts, close } = openPrompts(context, onInterrupt);
  try {
    const status = await followTurn(messageId, { client: context.client, screen, prompts, timeoutMs });
    if (screen.style.isTerminal) screen.print('');
    return status;
  } finally {
    close();
  }
}
