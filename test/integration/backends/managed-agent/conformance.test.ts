import { createManagedAgentRuntime } from '@ghost-ui/core/adapters/managed-agent';
import { describeBackend } from '../support/conformance.js';
import { startServer } from './server.js';

describeBackend('managed-agent', {
  startServer, timeout: 10000,
  open: createManagedAgentRuntime,
  lacks: {
    reasoning: 'The service reports that the model is thinking, but no content.',
    retry: 'The server cannot regenerate a reply. After a failed run, retry sends the message again.',
  },
});
