import { expect } from 'chai';
import * as fc from 'fast-check';
import { policy as policySchema } from '#dist/shared/contract/schemas/policy.js';
import { startsJob } from '#dist/shared/runtimes/triggers.js';

const now = new Date('2031-03-10T10:00:00Z');
const [agentId, senderId, roomId, otherId] = [1, 2, 3, 4].map(
  (n) => `00000000-0000-4000-8000-00000000000${n}`,
);

const cases = fc.record({
  triggers: fc.subarray(['questions', 'direct', 'mentions', 'events']),
  allowedSenders: fc.constantFrom([], [senderId], ['1234567897'], [otherId]),
  allowedRooms: fc.constantFrom([], [roomId], [otherId]),
  roomKind: fc.constantFrom('direct', 'group'),
  attention: fc.constantFrom(null, 'question', 'information', 'response'),
  mentions: fc.constantFrom(null, [otherId], [otherId, agentId]),
  deadlineIn: fc.constantFrom(null, -1, 0, 1),
  own: fc.boolean(),
  accessible: fc.boolean(),
});

function starts({
  triggers,
  allowedSenders,
  allowedRooms,
  roomKind,
  attention,
  mentions,
  deadlineIn,
  own,
  accessible,
  event,
  startedHere = false,
}) {
  const sender = own ? { id: agentId, number: '9999999999' } : { id: senderId, number: '1234567897' };
  const deadline = deadlineIn === null || attention !== 'question' ? null : now.getTime() + deadlineIn;
  const policy = policySchema.parse({ triggers, allowedSenders, allowedRooms });
  return startsJob(
    { message: { roomId, sender, attention, mentions, deadline, event }, roomKind, accessible, startedHere },
    { agentId, policy },
    now,
  );
}

const holds = (property) => fc.assert(fc.property(cases, property), { seed: 3, numRuns: 1500 });
const eligible = { own: false, accessible: true, allowedSenders: [], allowedRooms: [], deadlineIn: 1 };

describe('the trigger rules', () => {
  const table = {
    'direct question': ['questions', 'direct'],
    'direct null': ['direct'],
    'group question': ['questions', 'mentions'],
    'group null': ['mentions'],
  };

  it('start a job for exactly the triggers of its cell, and in a group only on a mention', () =>
    holds((given) => {
      const triggered = (table[`${given.roomKind} ${given.attention}`] ?? []).some((trigger) =>
        given.triggers.includes(trigger),
      );
      const addressed = given.roomKind === 'direct' || given.mentions?.length === 2;
      expect(starts({ ...given, ...eligible })).to.equal(triggered && addressed);
    }));

  it("never start one for the agent's own text, a closed room or an expired question", () =>
    holds((given) => {
      const never = [
        { own: true },
        { accessible: false },
        { attention: 'question', deadlineIn: 0 },
        { attention: 'question', deadlineIn: -1 },
      ];
      for (const change of never) expect(starts({ ...given, ...change })).to.equal(false);
    }));

  it('let the lists only narrow', () =>
    holds((given) => {
      const listed = !given.allowedSenders.includes(otherId) && !given.allowedRooms.includes(otherId);
      expect(starts(given)).to.equal(listed && starts({ ...given, allowedSenders: [], allowedRooms: [] }));
    }));

  it("start one for an event only by `events`, or for the exit of the runtime's own command", () =>
    holds((given) => {
      const of = (kind, startedHere) =>
        starts({
          ...given,
          own: true,
          accessible: true,
          roomKind: 'own',
          attention: null,
          event: { kind },
          startedHere,
        });
      const byTrigger = given.triggers.includes('events');
      expect([of('exit', true), of('exit', false), of('schedule', false), of('outcome', false)]).to.eql([
        true,
        byTrigger,
        byTrigger,
        false,
      ]);
    }));
});
