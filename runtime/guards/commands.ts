import { refuse } from '../error.js';
import type { CapabilityName } from '../model/capabilities.js';
import type { ChatRuntimeInput, GuardedChatController, GuardedInputRequests } from '../model/snapshot.js';
import { assertAvailable, assertSupported, takesAsUploads } from './capabilities.js';
import type { Locks } from './locks.js';
import { claimAnswer, claimDecision, claimUnconfirmed, type Claim } from './requests.js';
import { claimEdit, claimRetry, claimSend, claimVersion } from './turns.js';

/** One thread at one revision, from when it is first seen until anything else is. */
export interface CommandScope {
  /** The owner's latest input. Throws `stale` once the scope has ended. */
  readonly current: () => ChatRuntimeInput;
  readonly signal: AbortSignal;
  readonly locks: Locks;
  readonly server: boolean;
}

export type GuardedCommands = Required<
  Omit<GuardedChatController, 'status' | 'error' | 'storageError' | 'loading' | 'reconnecting' | 'typing'>
> &
  GuardedInputRequests;

export function guardCommands({ current, signal, locks, server }: CommandScope): GuardedCommands {
  // The order of these checks is public: the first one that fails gives the error code.
  async function run(
    needs: CapabilityName[] | ((input: ChatRuntimeInput) => CapabilityName[]),
    claim: (input: ChatRuntimeInput) => Claim,
    dispatch: (input: ChatRuntimeInput) => unknown,
  ): Promise<void> {
    const input = current();
    const names = Array.isArray(needs) ? needs : needs(input);
    for (const name of names) assertSupported(input, name);
    const { key, stillPending } = claim(input);
    locks.assertFree(key);
    if (server) refuse('unavailable', 'This is a server snapshot. Wait until the page is live.');
    for (const name of names) assertAvailable(input, name);
    await locks.run(key, () => dispatch(input), stillPending);
  }

  return {
    send(given) {
      const submission = { ...given, attachments: given?.attachments ?? [] };
      const hasFiles = submission.attachments.length > 0;
      return run(
        (input) => (hasFiles && !takesAsUploads(input, submission) ? ['send', 'attachments'] : ['send']),
        () => claimSend(submission),
        ({ controller, attachments }) =>
          hasFiles
            ? attachments!.send(submission, { signal, assertCurrent: () => void current() })
            : controller.send(submission),
      );
    },
    steer(given) {
      const submission = { ...given, attachments: [] };
      return run(
        [],
        ({ controller }) =>
          controller.steer && !given?.attachments?.length
            ? { ...claimSend(submission), key: 'steer' }
            : refuse('unavailable', 'No run can take this message. Use send.'),
        ({ controller }) => controller.steer!(submission),
      );
    },
    stop: () =>
      run(
        ['stop'],
        () => ({ key: 'stop' }),
        ({ controller }) => controller.stop!(),
      ),
    retry: (request) =>
      run(
        ['retry'],
        (input) => claimRetry(input, request),
        ({ controller }) => controller.retry!(request),
      ),
    editAndResubmit: (request) =>
      run(
        ['edit'],
        (input) => claimEdit(input, request),
        ({ controller }) => controller.editAndResubmit!(request),
      ),
    respondToToolApproval: (decision) =>
      run(
        ['toolApproval'],
        ({ messages }) => claimDecision(messages, decision),
        ({ controller }) => controller.respondToToolApproval!(decision),
      ),
    respond: (answer) =>
      run(
        ['clarification'],
        ({ messages }) => claimAnswer(messages, answer),
        ({ inputRequests }) => inputRequests!.respond(answer),
      ),
    selectVersion: (request) =>
      run(
        ['versions'],
        (input) => claimVersion(input, request),
        ({ controller }) => controller.selectVersion!(request),
      ),
    takeBack: (request) =>
      run(
        [],
        ({ messages }) => claimUnconfirmed(messages, request, 'held'),
        ({ controller }) => controller.takeBack!(request),
      ),
    sendAgain: (request) =>
      run(
        [],
        ({ messages }) => claimUnconfirmed(messages, request, 'unknown'),
        ({ controller }) => controller.sendAgain!(request),
      ),
    reconnect: () =>
      run(
        [],
        ({ controller }) =>
          controller.reconnect ? { key: 'reconnect' } : refuse('unsupported', 'This chat cannot reconnect. Use retry.'),
        ({ controller }) => controller.reconnect!(),
      ),
  };
}
