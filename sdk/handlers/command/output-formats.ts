export const outputFormats = ['text', 'claude', 'codex'] as const;
