// Some models repeat a call's ID, and the client would write the new arguments over the earlier call's. So the page
// knows each later call by an ID of its own, and the server gets its own IDs back.

import type { Message } from '@ag-ui/client';
import { deepEqual } from '../../../runtime/equal.js';
import { parseJson } from '../shared/ag-ui-wire/content.js';
import { repeatedCallId, serverIdOf } from '../shared/ag-ui-wire/repeated-ids.js';
import type { WireEvent } from '../shared/ag-ui-wire/events.js';
import type { OpenCall } from './emitters/emitter.js';

interface KnownCall {
  readonly id: string;
  readonly name?: string;
  /** The sub-agent that made it. */
  readonly agent?: string;
  json: string;
  hasResult?: boolean;
}

interface IdMapping {
  readonly call: (id: string, agent: string | undefined, name: string, json: string) => string;
  readonly result: (id: string, agent: string | undefined) => string;
}

function mapCallIds(messages: readonly Message[], { call, result }: IdMapping): Message[] {
  return messages.map((message) => {
    if (message?.role === 'tool') return { ...message, toolCallId: result(message.toolCallId, message.subagentRunId) };
    if (message?.role !== 'assistant' || !Array.isArray(message.toolCalls)) return message;
    const toolCalls = message.toolCalls.map((old) => ({
      ...old,
      id: call(old.id, message.subagentRunId, old.function?.name, old.function?.arguments),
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
  const madeBy = (agent: string | undefined) => (call: KnownCall) => call.agent === agent;
  /** An event that only goes on with a call need not name its agent. */
  const latest = (id: string, agent?: string) => callsWith(id).findLast(madeBy(agent)) ?? callsWith(id).at(-1);

  /** Names a doubtful call. An event that goes on with one need not name its agent. */
  function keyOf({ type, toolCallId, subagentRunId }: WireEvent): string {
    const key = JSON.stringify([toolCallId, subagentRunId]);
    if (type === 'TOOL_CALL_START' || subagentRunId || doubtful.has(key)) return key;
    return [...doubtful].find(([, [start]]) => start!.toolCallId === toolCallId)?.[0] ?? key;
  }

  function add(givenId: string, agent?: string, name?: string, json = '', keepsId = false): string {
    const others = callsWith(givenId);
    let count = 0;
    while (others.some(({ id }) => id === repeatedCallId(givenId, count))) count++;
    const id = keepsId ? givenId : repeatedCallId(givenId, count);
    calls.set(serverIdOf(givenId), [...others, { id, agent, name, json }]);
    return id;
  }

  function addResult(id: string, agent?: string): string {
    const call = openWith(id).find(madeBy(agent)) ?? openWith(id)[0] ?? latest(id, agent);
    if (call) call.hasResult = true;
    return call?.id ?? id;
  }

  function release(key: string, ended: boolean): WireEvent[] {
    const events = doubtful.get(key)!;
    doubtful.delete(key);
    const { toolCallId: id, toolCallName: name, subagentRunId: agent } = events[0]!;
    const json = events.map(({ delta = '' }) => delta).join('');
    const isSame = (call: KnownCall) => call.name === name && deepEqual(parseJson(call.json), parseJson(json));
    if (ended && openWith(id!).filter(madeBy(agent)).some(isSame)) return [];
    const toolCallId = add(id!, agent, name, json);
    return events.map((event) => ({ ...event, toolCallId }));
  }

  mapCallIds(held, { call: (id, agent, name, json) => add(id, agent, name, json, true), result: addResult });

  function rename(event: WireEvent): readonly WireEvent[] {
    const { type, toolCallId: id, subagentRunId: agent, messages } = event;
    if (type === 'MESSAGES_SNAPSHOT' && Array.isArray(messages)) {
      calls.clear();
      return [{ ...event, messages: mapCallIds(messages as Message[], { call: add, result: addResult }) }];
    }
    if (type === 'RUN_FINISHED') return [...[...doubtful.keys()].flatMap((key) => release(key, false)), event];
    if (type === 'SUBAGENT_STARTED' && typeof event.parentToolCallId === 'string') {
      const { parentToolCallId: given, parentSubagentRunId } = event;
      return [{ ...event, parentToolCallId: latest(given, parentSubagentRunId)?.id ?? given }];
    }
    if (typeof id !== 'string' || !type.startsWith('TOOL_CALL_')) return [event];
    if (type === 'TOOL_CALL_RESULT') return [{ ...event, toolCallId: addResult(id, agent) }];
    const key = keyOf(event);
    if (type === 'TOOL_CALL_START' && openWith(id).some(madeBy(agent)) && !doubtful.has(key)) doubtful.set(key, []);
    if (doubtful.get(key)?.push(event)) return type === 'TOOL_CALL_END' ? release(key, true) : [];
    if (type === 'TOOL_CALL_START') add(id, agent, event.toolCallName);
    const call = latest(id, agent);
    if (call && type === 'TOOL_CALL_ARGS') call.json += String(event.delta);
    return [{ ...event, toolCallId: call?.id ?? id }];
  }

  function openCalls(): OpenCall[] {
    return [...calls.keys()].flatMap((id) =>
      openWith(id).map(({ name, agent, json }) => ({ id, name, agent, args: parseJson(json) })),
    );
  }

  return { rename, openCalls };
}
