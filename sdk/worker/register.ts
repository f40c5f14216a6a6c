import type { Input, Output } from '../../shared/contract/endpoints.js';
import { hasCode } from '../../shared/contract/errors.js';
import type { Connection } from '../connection/connection.js';

/** One try at finding or creating a worker's runtime. */
export async function registerRuntime(
  connection: Connection,
  registration: Input<'runtimes.register'>,
  { applyPolicy, signal }: { applyPolicy?: boolean; signal: AbortSignal },
): Promise<Output<'runtimes.register'>> {
  const once = { signal, retries: 0 };
  const register = (input = registration) => connection.call('runtimes.register', input, once);
  const { name, from, policy } = registration;
  try {
    return await register();
  } catch (error) {
    if (!applyPolicy || !policy || !hasCode(error, 'runtime_configuration_conflict')) throw error;
  }
  // A start that is refused for its position must leave the policy alone.
  await register({ name, from });
  await connection.call('runtimes.apply', { runtime: name, policy }, once);
  return register();
}
