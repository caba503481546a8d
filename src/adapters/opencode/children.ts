// A subagent works in a session of its own, which the call that started it names. Each such session has its own reducer.

import type { Event, Part, ToolPart } from '@opencode-ai/sdk/v2/client';
import { metadataOf, type AskedRequest, type OpenCodeRecord } from './records.js';
import { createOpenCodeReducer, type OpenCodeHistory, type OpenCodeReducer } from './reducer.js';

interface Child {
  readonly reducer: OpenCodeReducer;
  readonly parentId: string;
  /** The calls that gave it work, oldest first. A later call may go on with an earlier one's session. */
  calls: readonly ToolPart[];
  /** Until then it shows nothing and takes no events. */
  isLoaded: boolean;
}

export type ChildSessions = ReturnType<typeof createChildSessions>;

const startOf = ({ state }: ToolPart) => (state.status === 'pending' ? 0 : (state.time?.start ?? 0));

/** The messages that each of these calls led to. */
function recordsOf(records: readonly OpenCodeRecord[], calls: readonly ToolPart[], index: number) {
  if (calls.length === 1) return records.slice();
  const [from, to] = [
    index ? startOf(calls[index]!) : -Infinity,
    calls[index + 1] ? startOf(calls[index + 1]!) : Infinity,
  ];
  return records.filter(({ info }) => info.time.created >= from && info.time.created < to);
}

/** The sessions of the subagents under `root`, at any depth. */
export function createChildSessions(root: OpenCodeReducer, rootId: () => string | undefined) {
  const children = new Map<string, Child>();
  const loaded = (id: string | undefined) => (children.get(id!)?.isLoaded ? children.get(id!)!.reducer : undefined);
  const reducerOf = (id: string | undefined) => (id === rootId() ? root : loaded(id));

  /** Writes a session's messages into its calls, and so on up to the thread. */
  function publish(id: string): void {
    for (let child = children.get(id); child?.isLoaded; child = children.get(child.parentId)) {
      const { calls, parentId } = child;
      const { records } = child.reducer.read();
      calls.forEach((call, index) => reducerOf(parentId)?.setSubagent(call, recordsOf(records, calls, index)));
    }
  }

  function add(id: string, parentId: string): Child {
    if (!children.has(id)) children.set(id, { reducer: createOpenCodeReducer(), parentId, calls: [], isLoaded: false });
    return children.get(id)!;
  }

  /** Returns the ID of the session that this part started, if it did. */
  function noteCall(part: Part): string | undefined {
    const id = part.type === 'tool' && metadataOf(part).sessionId;
    if (typeof id !== 'string' || id === rootId()) return undefined;
    const child = add(id, part.sessionID);
    // A session has one parent, which also rules out a circle.
    if (child.parentId !== part.sessionID) return undefined;
    if (!child.calls.some((call) => call.id === part.id)) child.calls = [...child.calls, part as ToolPart];
    publish(id);
    return id;
  }

  function load(id: string, history: OpenCodeHistory): void {
    const child = children.get(id)!;
    child.reducer.load(id, history);
    child.isLoaded = true;
    publish(id);
  }

  /** The session whose request this is, among the children. */
  const askerOf = (requestId: string) => [...children].find(([, { reducer }]) => reducer.findRequest(requestId));

  return {
    noteCall,
    load,
    isLoaded: (id: string) => !!loaded(id),
    wasRunning: (id: string) => !!loaded(id)?.read().running,
    /** The sessions that this one's calls started. */
    startedBy(id: string): string[] {
      const parts =
        reducerOf(id)
          ?.read()
          .records.flatMap((record) => record.parts) ?? [];
      return [...new Set(parts.flatMap((part) => (part.sessionID === id && noteCall(part)) || []))];
    },
    /** Takes any event of the directory. Returns whether it was about one of these sessions. */
    apply(event: Event): boolean {
      if (event.type === 'session.created') {
        const { id, parentID } = event.properties.info;
        // A session that is seen from its start needs no request for its messages.
        if (!parentID || !reducerOf(parentID) || add(id, parentID).isLoaded) return false;
        load(id, { messages: [], requests: [] });
        return false;
      }
      const { sessionID } = (event.properties ?? {}) as { sessionID?: string };
      if (!loaded(sessionID)?.apply(event)) return false;
      publish(sessionID!);
      return true;
    },
    ask(request: AskedRequest): boolean {
      const { sessionID } = request;
      if (!children.get(sessionID)?.calls.length || !loaded(sessionID)?.ask(request)) return false;
      publish(sessionID);
      return true;
    },
    findRequest: (id: string) => askerOf(id)?.[1].reducer.findRequest(id),
    settle(id: string, outcome: AskedRequest['outcome']): boolean {
      const [sessionId, child] = askerOf(id) ?? [];
      if (!child?.reducer.settle(id, outcome)) return false;
      publish(sessionId!);
      return true;
    },
  };
}
