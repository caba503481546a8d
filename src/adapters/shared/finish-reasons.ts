import type { RunOutcome } from '../../../runtime/conversation/driver.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';

const LENGTH = /^(length|model_length|max_tokens|max_output_tokens|model_context_window_exceeded)$/;
const FILTERED =
  /^(content_filter|content_filtered|refusal|safety|recitation|blocklist|prohibited_content|guardrail_intervened)$/;
const FAILED = /^(error|insufficient_system_resource|network_error|malformed_function_call)$/;

function nameOf(reason: unknown): string {
  return typeof reason === 'string' ? reason.toLowerCase().replaceAll('-', '_') : '';
}

/** The failure that a provider's finish reason stands for, if it stands for one. */
export function failureOfFinishReason(reason: unknown): ChatFailure | undefined {
  const name = nameOf(reason);
  return FAILED.test(name) ? { message: `The provider ended the reply early, with the reason "${name}".` } : undefined;
}

/** What a provider's finish reason says about the reply. One that Ghost does not know says nothing, and is no failure. */
export function endingOfFinishReason(reason: unknown): Exclude<RunOutcome['ending'], 'stopped'> {
  const name = nameOf(reason);
  if (LENGTH.test(name)) return 'length';
  return FILTERED.test(name) ? 'filtered' : undefined;
}
