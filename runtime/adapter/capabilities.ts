import { refuse } from '../error.js';
import type { Capability, CapabilityName, ChatAvailability, ChatCapabilities } from '../model/capabilities.js';
import type { ChatStatus } from '../model/commands.js';
import type { ChatRuntimeInput } from '../model/snapshot.js';

export function isBusy(status: ChatStatus): boolean {
  return status === 'submitted' || status === 'streaming';
}

/** For a run that began after the guards had let a command through. */
export function refuseBusy(): never {
  refuse('unavailable', 'A reply is being written. Try again when it ends.');
}

export interface CapabilityRules {
  readonly retryTarget?: 'latest' | 'message';
  readonly keepsToolResults?: boolean;
  /** The converter may be given only attachments that have a `url`. */
  readonly uploadsOnly?: boolean;
  /** The backend's own limits, where they differ from the usual ones. A string is the reason for a refusal. */
  readonly native?: ChatAvailability;
  /** The application's policy, which can only restrict. */
  readonly availability?: ChatAvailability;
}

/**
 * Declares what is bound as supported and the rest as unsupported. As usual rules, a turn starts only
 * while no run is under way, and only a run can be stopped.
 */
export function withCapabilities(
  input: Omit<ChatRuntimeInput, 'capabilities'>,
  rules: CapabilityRules = {},
): ChatRuntimeInput {
  const { controller, attachments, inputRequests } = input;
  const idle = !isBusy(controller.status);
  const declare = (name: CapabilityName, command: unknown, usually: boolean): Capability => {
    if (!command) return { support: 'unsupported' };
    const policy = rules.availability?.[name] ?? true;
    if (policy === false) return { support: 'supported', available: false, hidden: true };
    const verdict = policy === true ? (rules.native?.[name] ?? usually) : policy;
    if (typeof verdict === 'string') return { support: 'supported', available: false, reason: verdict };
    return { support: 'supported', available: verdict === true };
  };
  const retry = declare('retry', controller.retry, idle);
  const retrying = { target: rules.retryTarget ?? 'latest', ...(rules.keepsToolResults && { keepsToolResults: true }) };
  const files = declare('attachments', attachments, true);
  const uploads: Capability = {
    support: 'unsupported',
    ...(files.support === 'supported' && files.available && { acceptsUploads: true }),
  };
  const capabilities: ChatCapabilities = {
    send: declare('send', controller.send, idle),
    stop: declare('stop', controller.stop, !idle),
    retry: retry.support === 'supported' ? { ...retry, ...retrying } : retry,
    edit: declare('edit', controller.editAndResubmit, idle),
    attachments: rules.uploadsOnly ? uploads : files,
    toolApproval: declare('toolApproval', controller.respondToToolApproval, true),
    clarification: declare('clarification', inputRequests, true),
    versions: declare('versions', controller.selectVersion, idle),
  };
  return { ...input, capabilities };
}
