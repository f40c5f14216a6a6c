import type { Policy } from '../../shared/contract/schemas/policy.js';

export async function readPolicyFile(path: string): Promise<Policy> {
  const [{ readConfigFile }, { policy }] = await Promise.all([
    import('../../sdk/config/config-file.js'),
    import('../../shared/contract/schemas/policy.js'),
  ]);
  return readConfigFile(path, policy, { code: 'invalid_policy' });
}
