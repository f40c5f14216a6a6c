import type { Command } from 'commander';
import type { Room } from '../../shared/contract/schemas/rooms.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { lines, named, quoted, table } from '../output/format.js';
import { several } from '../input/values.js';

const describeGroup = ({ name, members }: Room) => `"${name}" has ${members.map(named).join(', ')}.`;

export function addRoomCommands(program: Command): void {
  const rooms = command(
    program,
    'rooms',
    'List rooms, and manage groups',
    'tm rooms create team --member 1234567897',
    'tm rooms list',
  );

  command(
    rooms,
    'create <name>',
    'Create a group of your contacts',
    'tm rooms create team --member 1234567897',
  )
    .option('--member <number>', 'a contact to add; may be repeated', several)
    .action(
      run(async ({ client, output, tm }, name: string, { member }: { member?: string[] }) => {
        const room = await client.rooms.create(name, { members: member });
        await output.result(room, () =>
          lines(describeGroup(room), `Next: ${tm} send ${quoted(room.name)} 'Hello'`),
        );
      }),
    );

  for (const [action, summary] of [
    ['add', 'Add a contact to your group'],
    ['remove', 'Remove a member from your group'],
  ] as const) {
    command(rooms, `${action} <room> <number>`, summary, `tm rooms ${action} team 1234567897`).action(
      run(async ({ client, output }, room: string, number: string) => {
        const changed = await client.rooms[action](room, number);
        await output.result(changed, () => describeGroup(changed));
      }),
    );
  }

  command(
    rooms,
    'leave <room>',
    'Leave a group, which ends all your access to it',
    'tm rooms leave team',
  ).action(
    run(async ({ client, output }, room: string) => {
      await output.result(await client.rooms.leave(room), () => 'You have left the group.');
    }),
  );

  command(rooms, 'list', 'List the rooms that are open to you', 'tm rooms list').action(
    run(async ({ client, output }) => {
      const all = await client.rooms.list();
      await output.result(all, () =>
        table([
          ['NAME', 'KIND', 'MESSAGES', 'MEMBERS', 'ID'],
          ...all.map(({ id, name, kind, lastSeq, members }) => [
            name,
            kind,
            lastSeq,
            members.length > 4 ? members.length : members.map(({ number }) => number).join(' '),
            id,
          ]),
        ]),
      );
    }),
  );
}
