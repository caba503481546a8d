import { MastraAgent } from '@ag-ui/mastra';
import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';
import { scripted } from './model.js';
import * as scripts from './scripts.js';
import { bash, edit_file, read_file, write_todos } from './tools.js';

// Mastra would otherwise report its use, and fetch its list of providers.
Object.assign(process.env, { MASTRA_TELEMETRY_DISABLED: '1', MASTRA_OFFLINE: '1' });

const tester = new Agent({
  id: 'tester',
  name: 'Tester',
  description: "Runs the project's tests, and reports what fails.",
  instructions: 'Run the tests with `npm test`, and report what fails. Change nothing.',
  model: scripted(scripts.tester),
  tools: { read_file, bash },
});

const coder = new Agent({
  id: 'coder',
  name: 'Coder',
  instructions: 'You work on a small JavaScript project. Keep a plan. Read each file that the user names with @.',
  model: scripted(scripts.coder),
  tools: { write_todos, read_file, edit_file, bash },
  agents: { tester },
  defaultOptions: { maxSteps: 30 },
});

// A run that waits for a decision is kept in this storage.
const mastra = new Mastra({ agents: { coder }, storage: new InMemoryStore(), logger: false });

/** The AG-UI events of one run. */
export function run(input) {
  const options = { resourceId: 'owner', subagentVisibility: 'attributed' };
  return new MastraAgent({ agent: mastra.getAgent('coder'), ...options }).run(input);
}
