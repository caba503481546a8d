import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { describeBackend } from '../../../integration/backends/support/conformance.js';
import { QUESTION_TOOL, startServer } from './server.js';

describeBackend('ai-sdk', {
  startServer,
  open: (options) => createAiSdkRuntime({ ...options, resumable: true, questionTools: [QUESTION_TOOL] }),
  save: (runtime) => runtime.save(),
});
