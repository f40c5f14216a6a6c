import type { AgentName } from './catalog.js';
import { vendor as claude } from './claude.js';
import { vendor as codex } from './codex.js';
import { vendor as gemini } from './gemini.js';
import { vendor as opencode } from './opencode.js';
import type { Vendor } from './vendor.js';

export const vendors: Record<AgentName, Vendor> = { claude, codex, gemini, opencode };
