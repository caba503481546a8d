import type { RunOutcome } from '../../../runtime/conversation/driver.js';

const LENGTH = /^(length|model_length|max_tokens|max_output_tokens|model_context_window_exceeded)$/;
const FILTERED =
  /^(content_filter|content_filtered|refusal|safety|recitation|blocklist|prohibited_content|guardrail_intervened)$/;

/** What a provider's finish reason says about the reply. One that Ghost does not know says nothing, and is no failure. */
export function endingOfFinishReason(reason: unknown): Exclude<RunOutcome['ending'], 'stopped'> {
  const name = typeof reason === 'string' ? reason.toLowerCase().replaceAll('-', '_') : '';
  if (LENGTH.test(name)) return 'length';
  return FILTERED.test(name) ? 'filtered' : undefined;
}
