import { createOpenCodeRuntime } from '@ghost-ui/core/adapters/opencode';
import { describeBackend } from '../support/conformance.js';
import { startServer } from './server.js';

describeBackend('opencode', {
  startServer, timeout: 10000,
  open: createOpenCodeRuntime,
  lacks: { retry: 'The server cannot regenerate a reply. After a failed run, retry sends the message again.' },
});
