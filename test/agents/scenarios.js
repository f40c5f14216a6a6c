// Each scenario is run against the real programs by `npm run test:agents`, and from its recording by `npm test`.
import { expect } from 'chai';

export const flags = ['--access', 'edit', '--allow-command', 'mkdir -p'];

const usageOfFiveCalls = {
  claude: { modelCalls: 5, inputTokens: 5500, outputTokens: 250, costUsd: 0.008 },
  // The price of its model is not known.
  codex: { modelCalls: 5, inputTokens: 5500, outputTokens: 250 },
  gemini: { modelCalls: 5, inputTokens: 5500, outputTokens: 250 },
  // It tells the tokens of its last call alone.
  opencode: { costUsd: 0.00675 },
};

const refusal = (refuse, check) => ({ steps: () => [{ refuse }], check });

export const scenarios = {
  work: {
    steps: (folder) => [
      { say: 'Let me look.', read: `${folder}/notes.txt` },
      { write: `${folder}/edited.txt` },
      { run: 'mkdir -p named' },
      { run: 'touch ran' },
      { say: 'It is 42.' },
    ],
    check({ result }, agent) {
      expect(result.reply).to.equal(
        "It is 42.\n\nThe agent was not allowed to run `touch ran` (--allow-command 'touch ran' would allow that).",
      );
      expect(result.usage).to.include(usageOfFiveCalls[agent]);
      if (agent !== 'gemini') expect(result.usage).to.eql(usageOfFiveCalls[agent]);
    },
  },
  key: refusal('key', ({ result }) =>
    expect(result).to.have.all.keys('pause').and.property('pause').include('login or key'),
  ),
  account: refusal('account', ({ result }) =>
    expect(result).to.have.all.keys('pause').and.property('pause').include('account'),
  ),
  quota: refusal('quota', ({ result }) => expect(result).to.have.all.keys('retryAfterMs')),
  overload: refusal('overload', ({ result }) =>
    expect(result).to.eql({ retryAfterMs: 15_000, retryReason: 'The provider is overloaded' }),
  ),
  strange: refusal('strange', ({ error }) =>
    expect(error.message).to.include('The moon is in the wrong phase'),
  ),
};
