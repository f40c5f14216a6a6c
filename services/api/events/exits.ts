import { v7 as uuid } from 'uuid';
import { describeEnd } from '../../../shared/words/command-end.js';
import type { Operations } from '../call.js';
import { postOnce } from '../messages/send.js';
import { tieToJob } from './origin.js';

export const exitOperations = {
  async 'exits.post'({ chain, ...exit }, { db, kinds, caller }) {
    const { lineage, origin } = await tieToJob({ db, kinds }, caller.id, chain);
    const summary = `The command "${exit.name}" (session ${exit.sessionId}) ${describeEnd(exit)}.`;
    return postOnce(db, caller, {
      id: uuid(),
      roomId: caller.id,
      senderId: caller.id,
      text: exit.tail === undefined ? summary : `${summary} Its output ends:\n${exit.tail}`,
      event: { kind: 'exit', ...exit, origin },
      lineage,
      // No key of a user's holds a line feed.
      sendKey: `exit\n${exit.sessionId}`,
    });
  },
} satisfies Partial<Operations>;
