import { combine } from '../db/combine.js';
import type { Transaction } from '../db/database.js';
import type { Queue, Ticket } from '../queue/queue.js';
import { type JobSource, type SelectedJob, jobsIn } from './job-row.js';

export type FetchedTicket = Ticket & SelectedJob;

const withJobs = (kinds: JobSource['kinds']) => `
  SELECT fetched.id, "retryCount", job FROM fetched
  LEFT JOIN LATERAL (${kinds.selectJobs(`j.id = (fetched.data ->> 'jobId')::uuid`)}) selected ON true`;

/** The next tickets that are due, in no order, each with its job as it is stored. The runtime's lock must come first. */
export async function fetchTickets(
  tx: Transaction,
  { queue, kinds }: { queue: Queue; kinds: JobSource['kinds'] },
  runtimeId: string,
  count: number,
  ignoredSenders: string[] = [],
): Promise<FetchedTicket[]> {
  const fetched = await queue.fetching(runtimeId, count, ignoredSenders);
  const { text, values } = combine({ fetched }, { text: withJobs(kinds), values: [] });
  const tickets = await tx.query<FetchedTicket>(text, values);
  return tickets.map((ticket) => ({ ...ticket, job: jobsIn([ticket])[0] ?? null }));
}
