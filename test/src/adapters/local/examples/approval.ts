import { createLocalRuntime } from '@ghost-ui/core/adapters/local';

export function createDeployChat(deploy: () => Promise<string>) {
  return createLocalRuntime(async function* ({ decisions: [decision] }) {
    const call = { type: 'tool', toolCallId: 'call-1', toolName: 'deploy', input: { target: 'staging' } } as const;
    if (!decision) {
      yield { ...call, state: 'approval', approval: { id: 'approval-1', state: 'pending' } };
    } else if (decision.approved) {
      yield { ...call, state: 'running' };
      yield { ...call, state: 'output', output: await deploy() };
      yield 'Deployed.';
    } else {
      yield 'Nothing was deployed.';
    }
  });
}
