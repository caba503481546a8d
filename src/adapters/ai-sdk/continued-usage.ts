// A reply that goes on after a decision or a browser tool takes several requests. The SDK writes each one's usage over
// the last one's, so the total is kept in the facts.

import { withFacts } from '../../../runtime/adapter/facts.js';
import { addUsage } from '../../../runtime/adapter/usage.js';
import type { PageHost, RunOutcome } from '../../../runtime/conversation/driver.js';
import { callsOf } from './draft.js';
import { countSteps, usageIn } from './reports.js';
import type { AiSdkMessage } from './types.js';

export type FactsHost = Pick<PageHost<AiSdkMessage, unknown, object>, 'facts' | 'setFacts'>;
export type UsageCounter = (last: AiSdkMessage | undefined, outcome: RunOutcome) => void;

/** Call it with the thread's last message as a run begins, and call its result as the run ends. */
export function createUsageCounter(host: FactsHost, reply: AiSdkMessage | undefined): UsageCounter | undefined {
  // Some chats change the reply in place, so all that is needed of it is read now.
  const callId = callsOf(reply)[0]?.toolCallId;
  const reported = callId && usageIn(reply!);
  if (!reply || !reported) return undefined;
  const { id } = reply;
  const steps = countSteps(reply);
  const earlier = host.facts().get(id)?.usage ?? reported;

  return (last, { error, ending }) => {
    if (last?.id !== id || callsOf(last)[0]?.toolCallId !== callId) return;
    const latest = usageIn(last);
    // A run that breaks off leaves the earlier report in place, while one that finishes may report the same counts.
    const hasFinished = !error && ending !== 'stopped' && countSteps(last) > steps;
    const isSame = latest?.inputTokens === reported.inputTokens && latest?.outputTokens === reported.outputTokens;
    if (!latest || (isSame && !hasFinished)) return;
    const usage = { ...addUsage(earlier, latest), contextTokens: latest.contextTokens };
    host.setFacts(withFacts(host.facts(), id, { usage }));
  };
}
