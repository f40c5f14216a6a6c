// What a first file turns on, wherever it can work.
import type { AgentName } from '../../sdk/agents/vendors/catalog.js';
import type { AgentEntry } from './file/schema.js';

export function offerSafeguards(_agent: AgentName, _folder: string): Promise<{ keys: AgentEntry; notes: string[] }> {
  return Promise.resolve({ keys: {}, notes: [] });
}
