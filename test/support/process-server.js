import { settingsSchema } from '#dist/shared/platform/settings.js';
import { Cli } from './cli.js';
import { TestServer } from './server.js';

/** Each service is `tm serve NAME` in a process of its own, so `stop(name, 'SIGKILL')` is a real crash. */
export class ProcessServer extends TestServer {
  cli = new Cli();

  async launch(name, settings) {
    const env = Object.fromEntries(
      Object.entries(settings).map(([key, value]) => [settingsSchema[key].env, String(value)]),
    );
    const running = await this.cli.ready(['serve', name], { env });
    return { ...running, stop: (signal = 'SIGTERM') => running.stop(signal) };
  }

  async close() {
    await super.close();
    await this.cli.close();
  }
}
