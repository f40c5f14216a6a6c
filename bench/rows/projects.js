import { classify } from '#dist/shared/plans/intake/classify.js';
import { labelledMessages } from '../../test/support/projects.js';
import { spread, timed, unlimited, withServer } from '../measure.js';

const size = 100;

const plan = {
  title: 'A hundred tasks',
  tasks: Array.from({ length: size }, (_, index) => ({
    title: `Task ${index + 1}`,
    acceptance: 'It is reported as done',
    dependsOn: index === 0 ? [] : [Math.ceil(index / 2)],
  })),
};

const handler = ({ planning }) => (planning ? { plan } : { task: { status: 'done', evidence: 'Done.' } });

function timeProjects() {
  return withServer(async (server) => {
    const { me, bot } = await server.pair();
    const core_loop = { executor_enabled: true, executor_max_iterations: size };
    await server.worker(bot, { handler, policy: { ...unlimited, core_loop } });
    const seconds = [];
    for (let round = 0; round < 5; round++) {
      const ms = await timed(async () => {
        const { reply } = await me.wait((await me.projects.open(bot.number, 'Go')).messageId);
        if (!reply?.includes(`${size} of ${size} tasks done`))
          throw new Error(`The project ended with: ${reply}`);
      });
      seconds.push(ms / 1000);
    }
    return {
      name: `A project of ${size} tasks, request to receipt`,
      ...spread(seconds),
      unit: 's',
      atMost: 5,
    };
  });
}

function scoreIntake(set) {
  const [chat, work] = ['chat', 'work'].map((label) =>
    labelledMessages(set).filter(({ kind }) => kind === label),
  );
  const takenAsWork = (messages) => messages.filter(({ text }) => classify(text).kind === 'work').length;
  return [
    {
      name: `Intake, ${set} set: chat taken as work`,
      value: takenAsWork(chat),
      unit: `of ${chat.length}`,
      atMost: 0,
    },
    {
      name: `Intake, ${set} set: work recognised`,
      value: (100 * takenAsWork(work)) / work.length,
      unit: `% of ${work.length}`,
      atLeast: 90,
    },
  ];
}

export async function measure() {
  return [await timeProjects(), ...scoreIntake('tuning'), ...scoreIntake('held-out')];
}
