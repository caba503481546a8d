import { freeId } from '../../../runtime/conversation/ids.js';
import { refuse } from '../../../runtime/error.js';
import type { CapabilityName } from '../../../runtime/model/capabilities.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { partsOf } from '../../../runtime/transcript.js';
import { createGeneratorDriver } from '../local/driver.js';
import type { GeneratorHost, LocalRunContext } from '../local/types.js';
import { isRepliedLater } from '../shared/http.js';
import { chatRequest } from './chat/request.js';
import { readCompletion } from './chat/stream.js';
import { endpointOf } from './endpoint.js';
import { responsesRequest } from './responses/request.js';
import { readResponse } from './responses/stream.js';
import { upToCall } from './steps.js';
import type { OpenAiRuntimeOptions } from './types.js';

const APIS = {
  chat: { path: 'chat/completions', request: chatRequest, read: readCompletion },
  responses: { path: 'responses', request: responsesRequest, read: readResponse },
};

const nameOf = (api: string | undefined) => api?.trim().toLowerCase() || 'chat';

export function apiOf({ api }: OpenAiRuntimeOptions) {
  const name = nameOf(api);
  if (name !== 'chat' && name !== 'responses') refuse('invalid', 'Set api to "chat" or "responses", or leave it out.');
  return APIS[name];
}

function createCallIds(messages: readonly ChatMessage[]): (id?: string | null) => string {
  const taken = new Set(messages.flatMap(partsOf).flatMap((part) => (part?.type === 'tool' ? part.toolCallId : [])));
  return (given) => {
    const id = freeId(given || 'call', (candidate) => taken.has(candidate));
    taken.add(id);
    return id;
  };
}

async function* complete(context: LocalRunContext, options: OpenAiRuntimeOptions) {
  const api = apiOf(options);
  const address = endpointOf(options.url, api.path);
  const body: { tools?: readonly object[] } = context.body ?? {};
  const request = api.request(context, options.system);
  // Some servers refuse an empty list of tools.
  const tools = request.tools.length ? [...(body.tools ?? []), ...request.tools] : body.tools;
  const response = await context.fetch(address, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ model: options.model, ...body, ...request, tools, stream: true }),
  });
  if (isRepliedLater(response)) return undefined;
  const claimCallId = createCallIds(context.messages);
  return yield* api.read(response, { address, claimCallId, hasTools: request.tools.length > 0 });
}

/** The keys of a request that hold the conversation, or decide how its answer is framed. */
const PROTOCOL_KEYS = 'messages input instructions tools stream stream_options previous_response_id conversation';
const takesField = (name: string) => !PROTOCOL_KEYS.split(' ').includes(name);

export function createOpenAiDriver(host: GeneratorHost<OpenAiRuntimeOptions>) {
  function lacks(): CapabilityName[] {
    const { tools, api } = host.options();
    if (tools) return [];
    return nameOf(api) === 'responses' ? ['clarification'] : ['toolApproval', 'clarification'];
  }
  return { ...createGeneratorDriver(host, complete), lacks, takesField, upToCall, callsOnlyBrowserTools: true };
}
