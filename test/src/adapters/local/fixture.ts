import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { createModel } from '../../../integration/backends/support/model.js';
import { createScriptedRun } from './scripted-run.js';

/** A generator that asks its endpoint before each reply, as one that relays a server would. */
export function createLocalFixture() {
  const model = createModel();
  const reply = createScriptedRun(model);
  let status = 200;

  async function* run(context) {
    // Behind a proxy that has given up, the endpoint does its work all the same.
    if (status === 504) for await (const unheard of reply(context)) void unheard;
    await context.fetch('/reply');
    return yield* reply(context);
  }

  async function fetch() {
    const response = new Response('', { status });
    if (status === 504) status = 200;
    return response;
  }

  return {
    lacks: {
      connection: 'The connection, if there is one, belongs to your generator.',
      reconnect: 'A generator cannot be rejoined.',
      repeatedMessageIds: 'Ghost names the replies.',
    },
    playsAllSteps: true,
    open: (options) => createLocalRuntime({ ...options, run, fetch }),
    save: (runtime) => runtime.save(),
    release: model.release,
    executions: model.executions,
    refuse: (refusal) => (status = refusal),
    loseNextResponse: () => (status = 504),
    restore: () => (status = 200),
  };
}
