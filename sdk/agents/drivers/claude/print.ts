// `claude -p --output-format json` prints one result; with `--verbose`, an array of messages that ends in it;
// with `stream-json`, those messages a line each.
import type { Link } from '../../stream/driver.js';
import { actionOfTool } from './actions.js';
import { parseMessage } from './messages.js';
import { createClaudeReader } from './reader.js';

export function driveClaudePrint(link: Link, prompt: string): void {
  const reader = createClaudeReader(link);
  link.onMessage((value) => {
    for (const message of [value].flat().map(parseMessage)) {
      for (const { tool_name, tool_input } of message?.type === 'result' ? message.permission_denials : [])
        link.emit({ type: 'permission', action: actionOfTool(tool_name, tool_input) });
      if (message) reader.hear(message);
    }
  });
  link.endInput(prompt);
}
