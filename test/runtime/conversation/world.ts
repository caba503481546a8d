// A reader, a network and a server that stores nothing, around the engine. Each of them may do anything at any time.

import { expect } from 'vitest';
import { MISSING_RESULT } from '../../../runtime/adapter/tools.js';
import { awaitsApproval } from '../../../runtime/transcript.js';

const settle = () => new Promise((resolve) => setImmediate(resolve));
const failure = (code) => Object.assign(new Error(code), { code });
export const callsIn = (messages) =>
  messages.flatMap(({ id, parts }) =>
    parts.filter(({ type }) => type === 'tool').map((call) => ({ messageId: id, call })),
  );
const pick = (list, choice) => list[choice % list.length];

export function createWorld(createRuntime) {
  /** By a call's argument, which is unique: how many runs the reader has asked for, and how many there have been. */
  const allowed = new Map();
  const executed = new Map();
  const decided = new Set();
  /** Every text that has been on screen, and has not gone back to the reader. */
  const shown = new Set();
  const faults = [];
  let count = 0;
  let network = 'ok';
  /** Makes the model's open stream go on. */
  let emit;
  let runtime;
  /** What the reader is looking at, which may be out of date. */
  let screen;

  const add = (map, key, more) => map.set(key, (map.get(key) ?? 0) + more);
  const now = () => runtime.getSnapshot();
  const ignore = (promise) => void promise?.catch(() => {});
  const textsIn = (messages) =>
    messages.flatMap(({ parts }) => parts.flatMap(({ text }) => text?.match(/t\d+/g) ?? []));

  function checkHistory(history, approvedIds) {
    history.forEach(({ actor, parts }, index) => {
      if (!parts.length) faults.push('an empty message was sent');
      if (actor === 'user' && history[index - 1]?.actor === 'user') faults.push('two user turns were sent in a row');
    });
    for (const { messageId, call } of callsIn(history)) {
      const isToRun = messageId === history.at(-1).id && approvedIds.includes(call.toolCallId);
      if (!isToRun && !['output', 'error', 'cancelled'].includes(call.state))
        faults.push(`${call.input.to} was sent with no result`);
      const deniesRun = call.state === 'cancelled' || (call.state === 'error' && call.error !== MISSING_RESULT.unknown);
      if (executed.has(call.input.to) && deniesRun) faults.push(`the model was told that ${call.input.to} did not run`);
    }
  }

  function execute({ to: input }) {
    add(executed, input, 1);
    if (executed.get(input) > (allowed.get(input) ?? 0)) faults.push(`${input} ran more often than the reader asked`);
  }

  /** A tool of the page's own, which takes until the model would next have spoken. */
  async function executeInBrowser(input) {
    execute(input);
    const earlier = emit;
    await new Promise((resolve) => (emit = (step) => (earlier?.(step), resolve(step))));
    return 'ok';
  }

  async function* serve(history, approvedIds, signal) {
    const mode = network;
    network = 'ok';
    if (mode === 'offline' || mode === 'http-413' || mode === 'http-429') {
      for (const { call } of callsIn(history.slice(-1)))
        if (approvedIds.includes(call.toolCallId)) add(allowed, call.input.to, -1);
      throw failure(mode);
    }
    checkHistory(history, approvedIds);
    const toRun = callsIn(history.slice(-1)).filter(({ call }) => approvedIds.includes(call.toolCallId));
    if (mode !== 'network') for (const { call } of toRun) execute(call.input);
    if (mode === 'hangs') await new Promise((resolve) => (emit = resolve));
    if (mode !== 'ok') throw failure(mode === 'hangs' ? 'http-504' : mode);
    const results = toRun.map(({ call }) => ({
      type: 'tool',
      toolCallId: call.toolCallId,
      state: 'output',
      output: 'ok',
    }));
    while (!signal.aborted) {
      const step = await new Promise((resolve) => (emit = resolve));
      if (step.error) throw failure(step.error);
      yield* results.splice(0);
      if (!step.part) return;
      yield step.part;
    }
  }

  function open(saved) {
    runtime = createRuntime(serve, saved, executeInBrowser);
    screen = now();
    runtime.subscribe(() => textsIn(now().messages).forEach((text) => shown.add(text)));
  }

  const withStage = (stage) =>
    callsIn(now().messages).filter(({ call }) => call.approval?.unconfirmed?.stage === stage);
  const reference = ({ messageId, call }) => ({ messageId, toolCallId: call.toolCallId, requestId: call.approval.id });
  /** The reader has done something that takes every held approval back. */
  const forgetHeld = () => withStage('held').forEach(({ call }) => allowed.delete(call.input.to));

  /** A command that gives its text back to the reader if it rejects. */
  function write(command) {
    const text = `t${++count}`;
    command(text).catch(() => shown.delete(text));
  }

  const actions = {
    look: () => void (screen = now()),
    network: (choice) =>
      void (network = pick(
        ['offline', 'http-413', 'http-429', 'http-504', 'network', 'disconnected', 'hangs'],
        choice,
      )),
    text: () => emit?.({ part: ` t${++count}` }),
    call: (choice) =>
      emit?.({
        part: {
          type: 'tool',
          toolCallId: choice % 4 ? 'call' : 'other call',
          toolName: 'pay',
          input: { to: `payee ${++count}` },
          state: 'approval',
          approval: { id: choice % 3 ? 'approval' : `approval-${count}`, state: 'pending' },
        },
      }),
    finish: () => emit?.({}),
    cut: (choice) => emit?.({ error: pick(['disconnected', 'overloaded'], choice) }),
    send: () => write((text) => now().controller.send({ text })),
    stop() {
      if (now().capabilities.stop.available) forgetHeld();
      ignore(now().controller.stop());
    },
    decide(choice) {
      if (choice % 4) screen = now();
      const card = pick(
        callsIn(screen.messages).filter(({ call }) => awaitsApproval(call)),
        choice,
      );
      if (!card) return;
      const { messageId, call } = card;
      const approved = choice % 5 > 0;
      const before = allowed.get(call.input.to);
      const isCurrent = callsIn(now().messages).some(
        (other) => other.call.input.to === call.input.to && awaitsApproval(other.call),
      );
      // However often a card is approved, its tool may run once.
      if (isCurrent) allowed.set(call.input.to, Number(approved));
      decided.add(call.input.to);
      screen.controller
        .respondToToolApproval({
          messageId,
          toolCallId: call.toolCallId,
          approvalId: call.approval.id,
          approved,
          seen: call,
        })
        .catch((error) => error.name === 'ChatRuntimeError' && allowed.set(call.input.to, before));
    },
    takeBack(choice) {
      const card = pick(withStage('held'), choice);
      if (!card) return;
      allowed.delete(card.call.input.to);
      ignore(now().controller.takeBack(reference(card)));
    },
    sendAgain(choice) {
      const cards = withStage('unknown').filter(({ call }) => call.approval.unconfirmed.repeatable);
      if (!cards.length || !now().controller.sendAgain) return;
      for (const { call } of cards) if (call.approval.unconfirmed.approved) add(allowed, call.input.to, 1);
      ignore(now().controller.sendAgain(reference(pick(cards, choice))));
    },
    retry: (choice) => ignore(now().controller.retry({ messageId: pick(now().messages, choice)?.id })),
    edit(choice) {
      const message = pick(
        now().messages.filter(({ actor }) => actor === 'user'),
        choice,
      );
      if (message) write((text) => now().controller.editAndResubmit({ messageId: message.id, text }));
    },
    select(choice) {
      const message = pick(
        now().messages.filter(({ versions }) => versions),
        choice,
      );
      if (message)
        ignore(now().controller.selectVersion({ messageId: message.id, index: choice % message.versions.count }));
    },
    append: () => runtime.append({ text: `t${++count}` }),
    reload() {
      forgetHeld();
      const saved = JSON.parse(JSON.stringify(runtime.save()));
      const kept = [...shown];
      runtime.dispose();
      // A command that the closed page gives up on has no composer to go back to.
      return settle().then(() => {
        kept.forEach((text) => shown.add(text));
        open(saved);
      });
    },
  };

  function checkScreen() {
    for (const { call } of callsIn(now().messages)) {
      const isReceipt = call.approval && call.approval.state !== 'pending';
      if (isReceipt && !decided.has(call.input.to)) faults.push(`${call.input.to} has a receipt that nobody gave it`);
      if (!executed.has(call.input.to)) continue;
      if (awaitsApproval(call)) faults.push(`${call.input.to} ran, and is asked for again`);
      if (call.state === 'cancelled' || call.state === 'error')
        faults.push(`${call.input.to} ran, and reads as ${call.state}`);
    }
    expect(faults).toEqual([]);
  }

  /** The texts of every version from this position on, found through the arrows alone. */
  async function reachableFrom(start) {
    const position = now().messages.findIndex(({ versions }, index) => index >= start && versions);
    const texts = textsIn(now().messages);
    for (let index = 0; index < now().messages[position]?.versions.count; index++) {
      await now().controller.selectVersion({ messageId: now().messages[position].id, index });
      checkScreen();
      texts.push(...(await reachableFrom(position + 1)));
    }
    return texts;
  }

  open();
  return {
    executed,
    async act(name, choice) {
      // The model can only speak in a run.
      if (['text', 'call'].includes(name) && !now().capabilities.stop.available) await this.act('send', 0);
      await actions[name](choice);
      await settle();
      checkScreen();
    },
    async close() {
      await this.act('stop', 0);
      const reachable = new Set(await reachableFrom(0));
      expect([...shown].filter((text) => !reachable.has(text))).toEqual([]);
      runtime.dispose();
    },
  };
}
