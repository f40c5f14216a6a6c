import { z } from 'zod';
import { TmError } from '../../../shared/contract/errors.js';
import { strict, validate } from '../../../shared/contract/validate.js';
import { accessLevels } from '../../agents/access/levels.js';
import { wordsOfCommand } from '../../agents/access/shell-words.js';
import { agentNames, catalog } from '../../agents/vendors/catalog.js';
import { vendors } from '../../agents/vendors/vendors.js';
import { systemText } from '../../config/system-text.js';
import { programFields } from '../coding-program.js';

const prefix = z.string().transform((line, context) => {
  const words = wordsOfCommand(line);
  if (words?.at(-1)?.endsWith('*'))
    context.addIssue(`${JSON.stringify(line)} needs no *, since any further arguments are allowed`);
  if (!words)
    context.addIssue(
      `${JSON.stringify(line)} must be the start of one command, with no chain, pipe, redirection or substitution`,
    );
  return words ?? [];
});

const agentConfig = strict({
  agent: z.enum(agentNames),
  access: z.enum(accessLevels).default('read'),
  allowCommands: z
    .array(prefix)
    .default([])
    .describe('Commands that run unasked, with any further arguments'),
  talksTo: z
    .array(systemText.regex(/^[^-]/, 'must be the name of a contact'))
    .default([])
    .describe('Contacts that it is told of, and may ask at every level'),
  model: systemText.trim().min(1).optional(),
  ...programFields,
});
export type AgentConfig = z.input<typeof agentConfig>;
export type CheckedAgentConfig = z.output<typeof agentConfig>;

export function checkAgentConfig(input: AgentConfig): CheckedAgentConfig {
  const config = validate(agentConfig, input, 'invalid_config');
  const { agent, access, allowCommands, args } = config;
  if (access === 'read' && allowCommands.length > 0)
    throw new TmError(
      'invalid_config',
      'No command runs under --access read. For --allow-command, give --access edit or ask.',
    );
  const loose = args.find((_, at) => vendors[agent].loosening.test(args.slice(at).join(' ')));
  if (loose && access !== 'full')
    throw new TmError(
      'invalid_config',
      `With ${loose.split('=')[0]}, ${catalog[agent].title} cannot be held to --access ${access}. Leave it out, or give --access full.`,
    );
  return config;
}
