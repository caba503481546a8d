import { createProjector, createRuntimeOwner, withCapabilities, type RuntimeOptions } from '@ghost-ui/core/adapter-kit';

interface Note {
  key: string;
  mine: boolean;
  body: string;
}

interface Client extends EventTarget {
  id: string;
  busy: boolean;
  records: readonly Note[];
  post(body: string): Promise<void>;
}

export function createNotes(client: Client, options: RuntimeOptions<Note> = {}) {
  const owner = createRuntimeOwner();
  const project = createProjector<Note>({
    draft: ({ key, mine, body }) => ({
      id: key,
      actor: mine ? 'user' : 'assistant',
      parts: [{ type: 'text', text: body }],
    }),
  });
  client.addEventListener('change', owner.changed, { signal: owner.signal });

  const read = () =>
    withCapabilities(
      {
        identity: { threadId: client.id, revision: options.revision ?? 0 },
        messages: project(client.records, { running: client.busy }, options),
        controller: { status: client.busy ? 'streaming' : 'ready', send: ({ text }) => client.post(text) },
      },
      { availability: options.availability },
    );
  return owner.createStore(read, { client });
}
