import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { describeConformance } from '../support/conformance.js';
import { createModel } from '../support/model.js';
import { createScriptedRun } from '../../../src/adapters/local/scripted-run.js';

const model = createModel();

describeConformance('local', () => ({
  lacks: {
    connection: 'The connection, if there is one, belongs to your generator.',
    reconnect: 'A generator cannot be rejoined.',
  },
  open: (options) => createLocalRuntime({ ...options, run: createScriptedRun(model) }),
  save: (runtime) => runtime.save(),
  release: model.release,
  executions: model.executions,
}));
