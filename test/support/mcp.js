// The official MCP client, talking to a real `tm mcp`.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from 'chai';
import { tmScript } from './cli.js';

/** Starts the server that an entry of a host's settings describes. */
export async function connectHost(entry) {
  const client = new Client({ name: 'test-host', version: '1.0.0' });
  const transport = new StdioClientTransport(entry);
  await client.connect(transport);
  async function outcome(name, input, options) {
    const { content, isError = false } = await client.callTool(
      { name, arguments: input },
      undefined,
      options,
    );
    expect(content).to.have.length(1);
    return { isError, text: content[0].text, value: JSON.parse(content[0].text) };
  }
  return {
    client,
    pid: transport.pid,
    outcome,
    async call(name, input, options) {
      const { isError, text, value } = await outcome(name, input, options);
      expect(isError, text).to.equal(false);
      return value;
    },
    async fault(name, input) {
      const { isError, text, value } = await outcome(name, input);
      expect(isError, text).to.equal(true);
      return value.error;
    },
    close: () => client.close(),
  };
}

/** `tm mcp` as a test identity. */
export function connectAs({ token, connection }, { args = [], env } = {}) {
  return connectHost({
    command: process.execPath,
    args: [tmScript, ...args, 'mcp'],
    env: { TM_CONFIG_DIR: process.env.TM_CONFIG_DIR, TM_SERVER: connection.server, TM_TOKEN: token, ...env },
  });
}
