// The one way in which a request is answered, be it by its own route or by a reply to its message.
import { v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import { type Draft, postMessages } from '../../../shared/messages/post.js';
import { closeCopies } from '../../../shared/requests/lapse.js';
import { readAnswer } from '../../../shared/words/answers.js';
import type { Call } from '../call.js';
import { scopeDigest } from './scope.js';
import { type RequestRow, findRequest, toRequestView } from './view.js';

// A statement of its own, so that the next one sees an answer that it has waited for.
const lock = `
  SELECT FROM requests WHERE id = (SELECT request_id FROM request_copies WHERE message_id = $1) FOR NO KEY UPDATE`;

const record = `
  UPDATE requests SET state = 'answered', choice = $2, answer_text = $3, answer_id = $4, answered_by = $5 WHERE id = $1`;

const remember = 'INSERT INTO standing_permissions VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING';

export interface GivenAnswer {
  messageId: string;
  /** Its `text` is the answer. */
  reply: Pick<Draft, 'text'> & Partial<Draft>;
  fromJob: boolean;
}

/** Resolves to the id of the message that holds the answer. The same answer again changes nothing. */
export function answerRequest(
  { db, caller }: Call,
  { messageId, reply, fromJob }: GivenAnswer,
): Promise<string> {
  return db.transaction(async (tx) => {
    tx.write(lock, [messageId]);
    const request = await findRequest(tx, caller.id, messageId);
    if (!request.mayAnswer)
      throw new TmError(
        'forbidden',
        'Only a person whom the request was put to, and who may still approve, can answer it.',
      );
    if (fromJob)
      throw new TmError(
        'forbidden',
        "Only a person can answer a request, and this comes from an agent's job (TM_CHAIN is set).",
      );
    if (request.state !== 'waiting' && request.answeredBy?.id !== caller.id) throw tooLate(request);
    const { choice = null, text = null } = readAnswer(toRequestView(request), reply.text);
    if (request.answerId) {
      if (request.choice === choice && request.answerText === text) return request.answerId;
      throw tooLate(request);
    }

    const { id = uuid() } = reply;
    tx.write(record, [request.id, choice, text, id, caller.id]);
    if (request.action && choice === 'always')
      tx.write(remember, [request.runtimeId, request.threadId, scopeDigest(request.action), caller.id]);
    const others = (await closeCopies(tx, request.id)).filter((copy) => copy !== messageId);
    // As a response it is not scanned, and so starts no job whatever the agent's triggers are.
    const place = { id, roomId: request.conversationId, senderId: caller.id, replyTo: messageId };
    await postMessages(tx, [{ ...reply, ...place, attention: 'response', byHand: true }], {
      ends: others.map((questionId) => ({ questionId, state: 'cancelled' })),
    });
    return id;
  });
}

function tooLate({ state, action, choice, answeredBy }: RequestRow): TmError {
  const why = answeredBy
    ? `${answeredBy.name} has answered it already${choice === null ? '' : `: ${choice}`}`
    : state === 'expired'
      ? `Its time ran out${action ? ', so it was denied' : ''}`
      : 'It was withdrawn, since the attempt that made it is over';
  return new TmError('request_ended', `${why}. This answer changes nothing.`);
}
