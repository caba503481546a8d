import type { OpencodeClient } from '@opencode-ai/sdk/v2/client';
import type { ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import type { ServerHost } from '../../../runtime/conversation/driver.js';
import { definition } from './projection.js';
import type { OpenCodeRecord } from './records.js';
import type { OpenCodeReducer } from './reducer.js';
import type { OpenCodeRuntimeOptions } from './types.js';

/** How many tokens each model's context holds, by `PROVIDER/MODEL`. */
type ContextWindows = ReadonlyMap<string, number>;

/** A proxy need not allow this request, and then no window is known. OpenCode writes 0 for one that it does not know. */
async function fetchContextWindows(client: OpencodeClient, signal: AbortSignal): Promise<ContextWindows> {
  try {
    const { providers } = (await client.config.providers({}, { throwOnError: true, signal })).data;
    const windows = providers.flatMap(({ id, models }) =>
      Object.entries(models).map(([name, { limit }]) => [`${id}/${name}`, limit?.context] as const),
    );
    return new Map(windows.filter(([, tokens]) => tokens > 0));
  } catch {
    return new Map();
  }
}

/** The projection, with the model's context window in each reply's usage if the `contextWindows` option asks for it. */
export function projectionWithWindows(
  client: OpencodeClient,
  reducer: OpenCodeReducer,
  host: ServerHost<OpenCodeRuntimeOptions>,
): ProjectorDefinition<OpenCodeRecord> {
  let windows: ContextWindows | undefined;

  async function load(): Promise<void> {
    windows = new Map();
    windows = await fetchContextWindows(client, host.signal);
    if (!windows.size || host.signal.aborted) return;
    // A record is projected again only once it has been replaced.
    for (const { info } of reducer.read().records)
      if (info.role === 'assistant' && info.time.completed) reducer.add({ info, parts: [] });
    host.changed();
  }

  return {
    ...definition,
    draft(record, ...rest) {
      const message = definition.draft(record, ...rest);
      const { info } = record;
      if (!message?.usage || info.role !== 'assistant') return message;
      if (!windows && host.options().contextWindows) void load();
      const contextWindow = windows?.get(`${info.providerID}/${info.modelID}`);
      return contextWindow ? { ...message, usage: { ...message.usage, contextWindow } } : message;
    },
  };
}
