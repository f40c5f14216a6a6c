// What an agent has committed in a thread's or a project's worktree.
import { z } from 'zod';
import { limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { sender } from './identities.js';
import { count, id, key, listPaging, text, time } from './primitives.js';

// Each of these becomes an argument of git on another machine.
const commit = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "must be a commit's whole id");
const branch = z.string().regex(/^tm\/[a-z0-9-]{1,64}$/, 'must be tm/ and a name in a-z, 0-9 and -');
const ref = z
  .string()
  .regex(/^refs\/tm\/kept\/[a-z0-9-]{1,64}\/[a-z0-9-]{1,64}$/, 'must be a ref under refs/tm/kept/');

const lines = { added: count, removed: count };

const changedFiles = strict({
  files: list(
    strict({ path: text(limits.pathBytes), ...lines, binary: z.boolean().optional() }),
    limits.changedFiles,
  ).describe(`The first ${limits.changedFiles} that differ from the base`),
  total: strict({ files: count, ...lines }),
});
export type ChangedFiles = z.output<typeof changedFiles>;

export const changeSummary = z.object({ branch, base: commit, commit, ...changedFiles.shape });
export type ChangeSummary = z.output<typeof changeSummary>;

const attached = {
  diff: id.optional().describe('The file that holds the diff from the base'),
  bundle: id.optional().describe('The file that holds the commits since the base'),
};

export const changeReport = strict({
  version: count.describe(
    'Of the record that the attempt began with, or 0. The result is refused if that has changed.',
  ),
  branch,
  base: commit,
  parent: commit.describe('Where the attempt began'),
  commit: commit.describe('The same as `parent` if nothing changed'),
  ref: ref.describe("Keeps the commit in the worker's repository for as long as it is on no branch"),
  ready: strict({ ...changedFiles.shape, ...attached })
    .optional()
    .describe(
      'Given if the job or task is done. Without it the commit is a draft, which its next attempt goes on from.',
    ),
});
export type ChangeReport = z.output<typeof changeReport>;

export const recordedWork = changeSummary.extend({
  state: z.enum(['open', 'merged', 'discarded']),
  mergedAs: commit.optional().describe('Where the branch of whoever merged it then stood'),
  steps: z
    .record(z.string(), z.object({ commit, ref: ref.optional() }))
    .describe(
      "By a task's position or a job's message: its commit, with a `ref` if that is not on the branch",
    ),
  ...attached,
});
export type RecordedWork = z.output<typeof recordedWork>;

const changes = recordedWork.extend({
  id: id.describe("The project's, or that of the thread's first message"),
  kind: z.enum(['thread', 'project']),
  title: z.string(),
  version: count,
  conversationId: id,
  runtimeId: id,
  agent: sender,
  updatedAt: time,
});
export type Changes = z.output<typeof changes>;

const named = {
  id: z
    .string()
    .trim()
    .toLowerCase()
    .regex(
      /^([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{4})?[0-9a-f]{8}$/,
      'must be an id from "tm changes list", or that of a message in the thread',
    )
    .describe(
      "A project's id or a thread's, whole or its last 8 characters, or the id of any message of the thread",
    ),
  agent: key
    .optional()
    .describe("If several worked in the thread: one's name or number, or its runtime's id"),
};

export const changeEndpoints = {
  'changes.list': {
    summary: "The threads and projects of the caller's rooms whose work is neither merged nor discarded",
    input: strict(listPaging),
    output: z.array(changes),
  },
  'changes.get': { summary: "A thread's or a project's commits", input: strict(named), output: changes },
  'changes.merged': {
    summary: 'Record that a commit was merged. If there is a later one, the work stays open.',
    input: strict({ ...named, commit, mergedAs: commit }),
    output: changes,
  },
  'changes.discard': {
    summary: "Give the work up; the thread's next job starts afresh",
    input: strict(named),
    output: changes,
  },
};
