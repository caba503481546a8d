import { createScriptedStore, runTool, scriptFor, type ConformanceFixture } from '@ghost-ui/core/testing';

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** A sound backend in memory, on the scripted store. Each of `faults` breaks it in one way. */
export function createMemoryFixture(faults: Record<string, boolean> = {}): ConformanceFixture<any> {
  const released = new Map<string, () => void>();
  const counts = new Map<string, number>();
  const streaming = new Set<any>();
  let down = false;
  let refusal = 0;
  let threads = 0;

  function execute(input: any) {
    counts.set(input.key, (counts.get(input.key) ?? 0) + 1);
    return runTool(input);
  }

  function open({ threadId = `thread-${++threads}`, saved, revision, classifyReasoning }: any) {
    let turn = 0;
    const messages = () => store.getSnapshot().messages;

    function runTools() {
      for (const tool of messages().at(-1)!.parts) {
        if (tool.type !== 'tool' || !(tool.approval?.state === 'approved' || faults.runsDenied)) continue;
        try {
          if (faults.runsTwice) execute(tool.input);
          store.settleTool(tool.toolCallId, { output: execute(tool.input) });
        } catch (error: any) {
          store.settleTool(tool.toolCallId, faults.hidesToolError ? { output: 'Done.' } : { error: error.message });
        }
      }
    }

    async function play(results?: string) {
      const mine = ++turn;
      await nextTask();
      if (mine !== turn || store.getSnapshot().controller.status === 'ready') return;
      const prompt: any = messages().findLast(({ actor }) => actor === 'user')!.parts[0];
      if (results) runTools();
      for (const step of scriptFor(prompt.text, results)) {
        if (step.type === 'hold' && !released.has(step.key)) {
          streaming.add(store);
          await new Promise<void>((resolve) => released.set(step.key, resolve));
          streaming.delete(store);
        }
        if (mine !== turn && !faults.writesAfterStop) return;
        if (step.type === 'text') store.write(step.text);
        if (step.type === 'tool-call') store.requestApproval(step.name, step.input);
        if (step.type === 'question') store.ask(step.prompt);
        if (step.type === 'unknown' && !faults.dropsUnknown) store.add({ type: 'unknown', raw: step.marker });
        if (step.type === 'reasoning' && (classifyReasoning || faults.showsReasoning)) store.add(step);
        if (step.type === 'error') return faults.hidesModelError ? store.finish() : store.fail(step);
      }
      if (store.getSnapshot().controller.status !== 'ready') store.finish();
    }

    const store = createScriptedStore({
      threadId,
      revision,
      saved,
      onCommand(command) {
        if (refusal && !faults.losesDecision) throw Object.assign(new Error('Refused.'), { code: `http-${refusal}` });
        if (down) queueMicrotask(() => store.fail());
        if (command.type === 'stop' || down || refusal) turn++;
        else if (command.type === 'approval' || command.type === 'send-again') void play('results');
        else void play(command.type === 'answer' ? JSON.stringify(command.values) : undefined);
      },
    });
    return faults.outlivesDisposal ? { ...store, dispose() {} } : store;
  }

  return {
    lacks: { reconnect: 'There is no run to rejoin.', refusedRepeats: 'There is no server to refuse one.' },
    open,
    save(store) {
      const saved = store.save();
      const messages = saved.messages.map((message: any) => ({
        ...message,
        parts: message.parts.filter(({ type }: any) => type !== 'tool' || !faults.forgetsApprovals),
      }));
      return { ...saved, messages, ...((faults.savesCutAsComplete || faults.forgetsFacts) && { facts: [] }) };
    },
    release(key) {
      released.get(key)?.();
      released.set(key, () => {});
    },
    executions: (key) => counts.get(key) ?? 0,
    cut() {
      down = true;
      for (const store of streaming) (faults.takesCutForFinish ? store.finish : store.fail)();
      streaming.clear();
    },
    refuse: (status) => (refusal = status),
    restore() {
      down = false;
      refusal = 0;
    },
  };
}

/** The same fixture, with each snapshot changed on its way out. */
export function distort(fixture: ConformanceFixture<any>, change: (snapshot: any) => object): ConformanceFixture<any> {
  const changed = new WeakMap();
  return {
    ...fixture,
    async open(options) {
      const store = await fixture.open(options);
      function getSnapshot() {
        const snapshot = store.getSnapshot();
        if (!changed.has(snapshot)) changed.set(snapshot, { ...snapshot, ...change(snapshot) });
        return changed.get(snapshot);
      }
      return { ...store, getSnapshot };
    },
  };
}
