import type { Policy } from '../../shared/contract/schemas/policy.js';

/**
 * A file that `replaces` a stored policy is held to more: left empty by mishap it would take every limit away.
 * Any other may be the one that a worker has always been started with.
 */
export async function readPolicyFile(path: string, { replaces = false } = {}): Promise<Policy> {
  const [{ readConfigFileThen }, { policy, requirePlainZones }] = await Promise.all([
    import('../../sdk/config/config-file.js'),
    import('../../shared/contract/schemas/policy.js'),
  ]);
  function use(read: Policy): Policy {
    if (replaces) requirePlainZones(read.activeWindows);
    return read;
  }
  return readConfigFileThen(path, policy, use, { code: 'invalid_policy', mayBeEmpty: !replaces });
}
