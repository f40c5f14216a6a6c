/** The state of the row of `questions` named `q`, with a deadline that has only just passed taken into account. */
export const questionStateNow = `CASE WHEN q.state = 'open' AND q.deadline <= tm_now() THEN 'expired' ELSE q.state END`;

/** The text of the answer to `q`, its consecutive parts joined. */
export const answerText = `(
  SELECT string_agg(part.text, '' ORDER BY part.seq) FROM messages head
  JOIN messages part ON part.room_id = head.room_id AND part.seq >= head.seq AND part.seq < head.seq + q.answer_parts
  WHERE head.id = q.answer_id)`;

/** The files of the answer to `q`, which its first part holds. */
export const answerFiles = '(SELECT files FROM messages WHERE id = q.answer_id)';
