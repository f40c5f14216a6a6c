// The host's process: `main.js SOCKET_PATH`. Its one line of output says that it is ready, or why not.
import { messageOf } from '../../../shared/contract/errors.js';
import { serve } from './serve.js';

// Whoever started it hangs up after that line, or sooner.
process.stdout.on('error', () => {});
try {
  const host = await serve(process.argv[2]!, () => process.exit());
  if (host) for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, host.stop);
  console.log(host ? 'Ready.' : 'Another host has the socket.');
} catch (error) {
  console.log(messageOf(error));
  process.exitCode = 1;
}
