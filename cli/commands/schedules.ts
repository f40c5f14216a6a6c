import type { Command } from 'commander';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { describeSchedules } from '../output/schedules.js';
import { type SendFlags, compose, kindOf, scheduleComposed, withSendFlags } from '../input/send-options.js';

const example =
  "tm schedules add reporter 'What changed?' --ask --cron '0 9 * * mon-fri' --tz Europe/Istanbul";

export function addScheduleCommands(program: Command): void {
  const schedules = command(
    program,
    'schedules',
    'Have the server send a message again and again',
    example,
    'tm schedules list',
  );

  withSendFlags(
    command(schedules, 'add <to> [text]', 'Send by cron; to your own number, it arrives as an event', example)
      .requiredOption('--cron <expression>', 'minute, hour, day of month, month and day of week')
      .option('--tz <zone>', 'the zone of those times (default: UTC)'),
  ).action(
    run(
      async (
        context,
        to: string,
        text: string | undefined,
        flags: SendFlags & { cron: string; tz?: string },
      ) => {
        const composed = await compose(context, to, text, kindOf(flags), flags);
        await scheduleComposed(context, composed, { cron: flags.cron, timeZone: flags.tz });
      },
    ),
  );

  command(schedules, 'list', 'List your schedules, with those of "send --at"', 'tm schedules list').action(
    run(async ({ client, output }) => {
      const all = await client.schedules.list();
      await output.result(all, async () =>
        all.length === 0 ? 'No schedules.' : describeSchedules(all, await client.rooms.list()),
      );
    }),
  );

  command(schedules, 'remove <id>', 'End a schedule', 'tm schedules remove SCHEDULE_ID').action(
    run(async ({ client, output }, id: string) => {
      await output.result(await client.schedules.remove(id), () => 'Removed.');
    }),
  );
}
