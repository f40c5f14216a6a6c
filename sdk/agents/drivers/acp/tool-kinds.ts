import type { ToolKind } from '@agentclientprotocol/sdk';

/** The kinds of tool for which an ACP agent may ask permission. */
export const toolKinds = [
  'read',
  'search',
  'think',
  'fetch',
  'edit',
  'move',
  'delete',
  'execute',
  'switch_mode',
  'other',
] as const satisfies ToolKind[];
