// How a conversation's messages look. With no terminal, stdout has the answers alone, as they were written.
import { filesBesideChanges } from '../../shared/contract/change-files.js';
import { exitCodes } from '../../shared/contract/errors.js';
import type { Message } from '../../shared/contract/schemas/messages.js';
import type { QuestionStatus } from '../../shared/contract/schemas/questions.js';
import { quote } from '../../shared/text/text.js';
import { describeChanges } from '../../shared/words/changes.js';
import { describeCost } from '../../shared/words/cost.js';
import type { Context } from '../framework/context.js';
import { describeFiles } from '../output/files.js';
import { counted, describeSpan } from '../output/format.js';
import { describeState } from '../output/questions.js';
import { indentedMarkdown } from '../screen/markdown.js';
import type { Screen } from '../screen/screen.js';
import { harmless } from '../screen/style.js';

const ownRows = 8;

export class ChatView {
  constructor(
    private readonly context: Context,
    readonly screen: Screen,
    private readonly isInteractive: boolean,
  ) {}

  message({ payload: { text, files, erased } }: Message, isMine: boolean): void {
    const { style } = this.screen;
    if (erased) this.remark('(erased)');
    else if (isMine) {
      const rows = style.wrap(harmless(text).trimEnd(), '> ');
      const more = rows.length > ownRows + 1 ? rows.splice(ownRows).length : 0;
      this.screen.print(
        '',
        rows.map((row) => style.paint('bold', row)),
      );
      if (more > 0) this.remark(`… and ${counted(more, 'more line')}`);
      if (files) this.remark(`with ${files.map(({ name }) => quote(name, 80)).join(', ')}`);
    } else {
      this.screen.print('', indentedMarkdown(text, style));
      if (files) this.remark(describeFiles(files, this.context.tm) ?? '');
    }
    this.screen.print('');
  }

  queued({ payload }: Message): void {
    this.remark(`Sent as the thread's next turn: ${quote(payload.text, 40)}`);
  }

  async outcome(status: QuestionStatus, tookMs?: number): Promise<void> {
    const { reply, chain, state, changes, messageId, wholeText } = status;
    const { output, tm } = this.context;
    if (this.isInteractive) {
      this.screen.print('', indentedMarkdown(reply ?? '', this.screen.style), '');
    } else {
      this.screen.flush();
      await output.result(status, () => reply ?? '');
      if (state !== 'answered') process.exitCode = exitCodes.failed;
    }
    const attached = describeFiles(
      filesBesideChanges(status).filter(({ id }) => id !== wholeText),
      tm,
    );
    if (attached) this.remark(attached);
    if (changes && !reply?.includes(changes.branch))
      this.remark(describeChanges(changes, this.isInteractive ? undefined : messageId, tm));
    const cost = chain?.calls
      ? describeCost(chain.costUsd, chain.unpriced).replace('unknown', 'cost unknown')
      : [];
    const end =
      state === 'answered'
        ? tookMs === undefined
          ? []
          : describeSpan(tookMs)
        : `No answer: ${describeState(status)}`;
    this.remark([end, cost].flat().join(' · '));
    this.screen.print('');
  }

  remark(text: string): void {
    const { style } = this.screen;
    this.screen.print(style.wrap(harmless(text), '· ').map((row) => style.paint('dim', row)));
  }

  fault(text: string): void {
    const { style } = this.screen;
    this.screen.print(style.wrap(harmless(text), '! ').map((row) => style.paint('red', row)));
    if (!this.isInteractive) process.exitCode = exitCodes.failed;
  }
}
