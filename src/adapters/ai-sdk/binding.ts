import { isRecord } from '../../../runtime/equal.js';
import type { AiSdkBinding, AiSdkMessage, MaybeRef } from './types.js';

export type Messages = readonly AiSdkMessage[];

function isRef(value: unknown): value is { value: unknown } {
  return isRecord(value) && !(value instanceof Error) && 'value' in value;
}

export function unref<Value>(value: MaybeRef<Value>): Value {
  return isRef(value) ? value.value : value;
}

/** A `Chat` inherits a setter for its messages, while a hook's result has `setMessages` or a ref. */
export function canWrite(binding: AiSdkBinding): boolean {
  return !!binding.setMessages || isRef(binding.messages) || !Object.hasOwn(binding, 'messages');
}

/** Changes the SDK's messages as they are now, which may be ahead of a hook's result, and returns the new ones. */
export function writeMessages(binding: AiSdkBinding, change: (messages: Messages) => Messages): Messages {
  let written = unref(binding.messages);
  const write = (messages: Messages) => (written = [...change(messages)]);
  if (binding.setMessages) binding.setMessages(write as never);
  else if (isRef(binding.messages)) Object.assign(binding.messages, { value: write(written) });
  else if (canWrite(binding)) Object.assign(binding, { messages: write(written) });
  return written;
}
