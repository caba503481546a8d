// Some models repeat a call's ID, and the client would write the new arguments over the earlier call's. So the page
// knows each later call by an ID of its own, and the server gets its own IDs back.

import type { Message } from '@ag-ui/client';
import { deepEqual } from '../../../runtime/equal.js';
import { parseJson } from '../shared/ag-ui-wire/content.js';
import { repeatedCallId, serverIdOf } from '../shared/ag-ui-wire/repeated-ids.js';
import type { WireEvent } from '../shared/ag-ui-wire/events.js';

interface KnownCall {
  readonly id: string;
  readonly name?: string;
  json: string;
  hasResult?: boolean;
}

interface IdMapping {
  readonly call: (id: string, name: string, json: string) => string;
  readonly result: (id: string) => string;
}

function mapCallIds(messages: readonly Message[], { call, result }: IdMapping): Message[] {
  return messages.map((message) => {
    if (message?.role === 'tool') return { ...message, toolCallId: result(message.toolCallId) };
    if (message?.role !== 'assistant' || !Array.isArray(message.toolCalls)) return message;
    const toolCalls = message.toolCalls.map((old) => ({
      ...old,
      id: call(old.id, old.function?.name, old.function?.arguments),
    }));
    return { ...message, toolCalls };
  });
}

export function withServerCallIds(messages: readonly Message[]): Message[] {
  return mapCallIds(messages, { call: serverIdOf, result: serverIdOf });
}

/** `rename` gives, for each event of a run, the events that the client is to see. */
export function createCallRenamer(held: readonly Message[]) {
  const calls = new Map<string, KnownCall[]>();
  /** The events of a call that may only be an open one sent again, as some servers do when they resume. */
  const doubtful = new Map<string, WireEvent[]>();
  const callsWith = (id: string) => calls.get(serverIdOf(id)) ?? [];
  const openWith = (id: string) => callsWith(id).filter(({ hasResult }) => !hasResult);

  function add(givenId: string, name?: string, json = '', keepsId = false): string {
    const others = callsWith(givenId);
    let count = 0;
    while (others.some(({ id }) => id === repeatedCallId(givenId, count))) count++;
    const id = keepsId ? givenId : repeatedCallId(givenId, count);
    calls.set(serverIdOf(givenId), [...others, { id, name, json }]);
    return id;
  }

  function addResult(id: string): string {
    const call = openWith(id)[0] ?? callsWith(id).at(-1);
    if (call) call.hasResult = true;
    return call?.id ?? id;
  }

  function release(id: string, ended: boolean): WireEvent[] {
    const events = doubtful.get(id)!;
    doubtful.delete(id);
    const [name, json] = [events[0]!.toolCallName, events.map(({ delta = '' }) => delta).join('')];
    const isSame = (call: KnownCall) => call.name === name && deepEqual(parseJson(call.json), parseJson(json));
    if (ended && openWith(id).some(isSame)) return [];
    const toolCallId = add(id, name, json);
    return events.map((event) => ({ ...event, toolCallId }));
  }

  mapCallIds(held, { call: (id, name, json) => add(id, name, json, true), result: addResult });

  function rename(event: WireEvent): readonly WireEvent[] {
    const { type, toolCallId: id, messages } = event;
    if (type === 'MESSAGES_SNAPSHOT' && Array.isArray(messages)) {
      calls.clear();
      return [{ ...event, messages: mapCallIds(messages as Message[], { call: add, result: addResult }) }];
    }
    if (type === 'RUN_FINISHED') return [...[...doubtful.keys()].flatMap((id) => release(id, false)), event];
    if (typeof id !== 'string' || !type.startsWith('TOOL_CALL_')) return [event];
    if (type === 'TOOL_CALL_RESULT') return [{ ...event, toolCallId: addResult(id) }];
    if (type === 'TOOL_CALL_START' && openWith(id).length && !doubtful.has(id)) doubtful.set(id, []);
    if (doubtful.get(id)?.push(event)) return type === 'TOOL_CALL_END' ? release(id, true) : [];
    if (type === 'TOOL_CALL_START') add(id, event.toolCallName);
    const call = callsWith(id).at(-1);
    if (call && type === 'TOOL_CALL_ARGS') call.json += String(event.delta);
    return [{ ...event, toolCallId: call?.id ?? id }];
  }

  return { rename, isOpen: (id: string) => openWith(id).length > 0 };
}
