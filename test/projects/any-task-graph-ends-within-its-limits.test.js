import { expect } from 'chai';
import * as fc from 'fast-check';
import { checkPlan, dependencyOrder } from '#dist/shared/plans/graph.js';
import { drawTaskTree } from '#dist/shared/plans/tree.js';
import { newTask } from '#dist/shared/projects/rules.js';
import { done, planOf, posted, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';

const priorities = ['critical', 'high', 'medium', 'low'];

/** Edges run only from a higher `level` to a lower, so there is no cycle, in whatever order the tasks stand. */
const graphs = (maxLength) =>
  fc
    .array(
      fc.record({
        level: fc.nat(maxLength),
        edges: fc.array(fc.nat(maxLength), { maxLength: 4 }),
        priority: fc.constantFrom(...priorities),
        failures: fc.constantFrom(0, 0, 0, 0, 1, 2, 9),
      }),
      { minLength: 1, maxLength, size: 'max' },
    )
    .map((nodes) =>
      nodes.map(({ level, edges, ...rest }) => ({
        ...rest,
        dependsOn: edges
          .map((edge) => (edge % nodes.length) + 1)
          .filter((other) => nodes[other - 1].level < level),
      })),
    );

const planFrom = (nodes) => planOf(...nodes.map(({ priority, dependsOn }) => ({ priority, dependsOn })));

describe('on seeded random task graphs', () => {
  const server = useServer();

  it('the executor ends, keeps to dependencies and priorities, and passes no limit', async () => {
    const reasons = new Set();
    const limits = fc.record({
      executor_max_iterations: fc.integer({ min: 2, max: 16 }),
      executor_max_task_attempts: fc.integer({ min: 1, max: 3 }),
      pulse_every_n_tasks: fc.integer({ min: 1, max: 4 }),
    });
    const property = fc.asyncProperty(graphs(10), limits, async (nodes, coreLoop) => {
      const { executor_max_iterations: cap, executor_max_task_attempts: most } = coreLoop;
      const tasks = nodes.map((node, index) => ({ ...node, position: index + 1, turns: 0, done: false }));
      const ready = () =>
        tasks
          .filter(
            (task) =>
              !task.done && task.turns < most && task.dependsOn.every((other) => tasks[other - 1].done),
          )
          .sort((a, b) => priorities.indexOf(a.priority) - priorities.indexOf(b.priority));
      const due = [];
      const { me, bot, jobs, open, wait } = await projectAgent(server, {
        coreLoop,
        handler,
        policy: { concurrency: 2 },
      });
      await server.worker(bot, { handler: (job) => (jobs.push(job), handler(job)) });
      function handler({ task: { position } }) {
        due.push(ready()[0]?.position);
        const task = tasks[position - 1];
        task.done = ++task.turns > task.failures;
        return task.done ? done() : {};
      }

      let project = await wait(await open(planFrom(nodes)));
      let runs = 1;
      for (; project.stopReason === 'cap'; runs++) {
        reasons.add('cap');
        expect([jobs.length, ready().length > 0]).to.eql([runs * cap, true]);
        project = await wait(await me.projects.resume(project.id));
      }
      await server.stopWorkers();

      expect(jobs.map(({ task }) => task.position)).to.eql(due);
      expect(ready()).to.eql([]);
      expect(project.turns)
        .to.equal(jobs.length)
        .and.be.at.most(runs * cap);
      const ends = tasks.map((task) => (task.done ? 'done' : task.turns === most ? 'dropped' : 'open'));
      expect(project.tasks.map(({ status, attempts }) => [status, attempts])).to.eql(
        tasks.map(({ turns }, index) => [ends[index], turns]),
      );
      expect(project.stopReason).to.equal(
        ends.includes('open') ? 'blocked' : ends.includes('dropped') ? 'partial' : 'complete',
      );
      const { pulses, receipts } = await posted(me, project);
      expect([pulses.length, receipts.length]).to.eql([
        Math.floor(project.progress.done / coreLoop.pulse_every_n_tasks),
        runs,
      ]);
      reasons.add(project.stopReason);
    });
    await fc.assert(property, { seed: 7, numRuns: 20, endOnFailure: true });
    expect([...reasons]).to.have.members(['complete', 'partial', 'blocked', 'cap']);
  });

  it('the tree shows each task once, below all that it depends on', () => {
    const property = fc.property(graphs(100), (nodes) => {
      const tasks = planFrom(nodes).tasks.map((task, index) => newTask(task, index + 1));
      const drawn = [...drawTaskTree(tasks).matchAll(/\] (\d+)\./g)].map(([, position]) => Number(position));
      expect(drawn).to.have.members(tasks.map(({ position }) => position));
      for (const { position, dependsOn } of tasks)
        for (const other of dependsOn) expect(drawn.indexOf(other)).to.be.below(drawn.indexOf(position));
    });
    fc.assert(property, { seed: 7, numRuns: 40 });
  });

  it('a plan is accepted until one edge closes a cycle, whose tasks are then named', () => {
    const property = fc.property(graphs(30), (nodes) => {
      const { tasks } = planFrom(nodes);
      checkPlan(tasks, []);
      const last = dependencyOrder(tasks).findLast((position) => tasks[position - 1].dependsOn.length > 0);
      fc.pre(last !== undefined);
      const [first] = tasks[last - 1].dependsOn;
      tasks[first - 1].dependsOn.push(last);
      expect(() => checkPlan(tasks, []))
        .to.throw(`"Task ${last}"`)
        .with.property('message')
        .that.includes(`"Task ${first}"`);
    });
    fc.assert(property, { seed: 7 });
  });
});
