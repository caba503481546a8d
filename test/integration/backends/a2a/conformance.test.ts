import { createA2aRuntime } from '@ghost-ui/core/adapters/a2a';
import { describeBackend } from '../support/conformance.js';
import { startServer } from './server.js';

describeBackend('a2a', {
  startServer, timeout: 10000,
  open: createA2aRuntime,
  lacks: {
    toolApproval: 'The protocol has no tool calls.',
    reasoning: 'The protocol has no reasoning.',
    retry: 'The server cannot regenerate a reply. After a failed run, retry sends the message again.',
  },
});
