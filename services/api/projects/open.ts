// Projects that are asked for outright: by a requester, or by an agent through `ask_planner`.
import { TmError } from '../../../shared/contract/errors.js';
import type { Sender } from '../../../shared/contract/schemas/identities.js';
import type { Plan } from '../../../shared/contract/schemas/plans.js';
import type { Project } from '../../../shared/contract/schemas/projects.js';
import { violates } from '../../../shared/db/database.js';
import { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { addJob } from '../../../shared/jobs/transitions.js';
import { isPastHopLimit, lineageOf } from '../../../shared/messages/lineage.js';
import type { Draft } from '../../../shared/messages/post.js';
import { type ProjectRow, identityJson } from '../../../shared/projects/ledger.js';
import { type OpenRoom, resolveRecipient } from '../../../shared/rooms/resolve.js';
import { type RuntimeRow, runtimeColumns, withPolicyDefaults } from '../../../shared/runtimes/runtime-row.js';
import { startsJob } from '../../../shared/runtimes/triggers.js';
import type { Call, Operations } from '../call.js';
import { digestOf } from '../digest.js';
import { readMessage } from '../messages/read.js';
import { jobToJoin, sentBefore, toDraft } from '../messages/send.js';
import { findRuntimeId, requireAgent } from '../runtimes/find.js';
import { newProject } from '../../../shared/projects/new-project.js';
import { viewProject } from './view.js';

interface Opening {
  draft: Draft;
  origin: ProjectRow['origin'];
  requester: Sender;
  plan?: Plan;
}

const runtimesInRoom = `
  SELECT ${runtimeColumns}, (SELECT kind FROM rooms WHERE id = $1) AS room_kind, tm_now() AS now,
    EXISTS (SELECT FROM contacts WHERE identity_id = r.agent_id AND other_id = $2 AND state = 'accepted') AS accessible
  FROM members m JOIN runtimes r ON r.agent_id = m.identity_id WHERE m.room_id = $1 AND m.open ORDER BY r.id`;

const otherMember = `
  SELECT ${identityJson('m.identity_id')} AS sender FROM members m WHERE m.room_id = $1 AND m.identity_id <> $2`;

export const openOperations = {
  async 'projects.open'({ plan, ...input }, call) {
    const { id, number, name } = call.caller;
    const requester = { id, number, name };
    const draft = await draftOf(call, { ...input, kind: 'question' }, plan);
    const message = { ...draft, sender: requester, deadline: draft.deadline?.getTime() };
    const runtimes = await runtimesTakingProjects(call, draft.roomId);
    const runtime = runtimes.find((one) => startsJob({ ...one, message, startedHere: false }, one, one.now));
    if (runtime) return openProject(call, runtime.id, { draft, origin: 'requester', requester, plan });
    throw new TmError(
      'projects_not_enabled',
      runtimes.length === 0
        ? 'No agent there takes projects. Its owner turns them on with "projects: true" in tm.yaml, or with ' +
            'core_loop.executor_enabled or core_loop.intake_enabled in its policy.'
        : 'No agent there takes this project. In a group, name the agent with --mention. Its policy must accept your questions.',
    );
  },

  async 'projects.plan'({ room, messageId, goal, plan, runtime: reference, key, chain }, call) {
    const { caller } = call;
    requireAgent(caller);
    const draft = await draftOf(
      call,
      { room, text: goal, kind: 'information', replyTo: messageId, key, chain },
      plan,
    );
    const requester = await requesterOf(call, room, messageId);
    const wanted = reference && (await findRuntimeId(call, reference));
    const runtime = (await runtimesTakingProjects(call, draft.roomId)).find(
      ({ id, agentId }) => agentId === caller.id && id === (wanted ?? id),
    );
    if (!runtime) {
      throw new TmError(
        'projects_not_enabled',
        'A plan needs a runtime whose policy has core_loop.executor_enabled or core_loop.intake_enabled.',
      );
    }
    if (runtime.policy.core_loop.plan_approval && requester.id === caller.id) {
      throw new TmError(
        'forbidden',
        'The policy wants each plan approved, and an agent cannot approve its own. Give the messageId of the one who asked for it.',
      );
    }
    if (isPastHopLimit(draft.lineage))
      throw new TmError(
        'forbidden',
        'This chain has used all of its hops, so no further project can be opened from it.',
      );
    return openProject(call, runtime.id, { draft, origin: 'agent', requester, plan });
  },
} satisfies Partial<Operations>;

async function draftOf(call: Call, input: Parameters<typeof toDraft>[2], plan?: Plan): Promise<Draft> {
  const job = input.chain === undefined ? undefined : await jobToJoin(call, input.chain);
  if (job?.state === 'cancelled' || job?.questionState === 'cancelled')
    throw new TmError('forbidden', "This chain's job was cancelled, so no project can be opened from it.");
  const draft = await toDraft(call.db, call.caller, input, job);
  return {
    ...draft,
    lineage: { ...lineageOf(draft), hasJob: true },
    sendDigest: draft.sendKey && digestOf([draft.sendDigest, 'project', plan]),
  };
}

/** Those with the executor first, and then the oldest. */
async function runtimesTakingProjects({ db, caller }: Call, roomId: string) {
  type Row = RuntimeRow & { roomKind: OpenRoom['kind']; accessible: boolean; now: Date };
  const rows = (await db.query<Row>(runtimesInRoom, [roomId, caller.id])).map(withPolicyDefaults);
  return (['executor_enabled', 'intake_enabled'] as const).flatMap((setting) =>
    rows.filter(({ policy }) => policy.core_loop[setting]),
  );
}

async function requesterOf({ db, caller }: Call, reference: string, messageId?: string): Promise<Sender> {
  const room = await resolveRecipient(db, caller.id, reference);
  if (room.kind === 'direct')
    return ((await db.query(otherMember, [room.id, caller.id])) as [{ sender: Sender }])[0].sender;
  if (messageId) return (await readMessage(db, room.id, messageId)).sender;
  if (room.kind === 'own') return { id: caller.id, number: caller.number, name: caller.name };
  throw new TmError('invalid_request', 'messageId: is required in a group, to say who asked for the work');
}

/** The request's message, its job and the ledger are one transaction, so a refused plan leaves nothing behind. */
async function openProject(
  call: Call,
  runtimeId: string,
  { draft, plan, ...who }: Opening,
): Promise<Project> {
  const { db, caller } = call;
  let messageId = draft.id;
  try {
    await db.transaction(async (tx) => {
      const work = await RuntimeWork.lock(tx, call, runtimeId);
      if (!work) throw new TmError('projects_not_enabled', "The agent's runtime has just been deleted.");
      work.post(draft);
      const job = addJob(work, {
        kind: 'plan',
        message: draft,
        roomId: draft.roomId,
        senderId: who.requester.id,
        replyTo: messageId,
        deadline: draft.deadline ?? null,
      });
      const executor = newProject(work, job, {
        ...who,
        text: draft.text,
      });
      if (plan) await executor.adoptPlan(plan);
      await executor.commit();
      await work.save();
    });
  } catch (error) {
    if (!violates(error, 'messages_by_key')) throw error;
    ({ messageId } = await sentBefore(db, caller, draft));
  }
  const [project] = await db.query<{ id: string }>('SELECT id FROM projects WHERE message_id = $1', [
    messageId,
  ]);
  return viewProject(call, (project as { id: string }).id);
}
