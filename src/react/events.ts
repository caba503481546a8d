// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
import type { CamelCaseListeners } from '../bindings/props.js';

export const EVENTS: Record<keyof CamelCaseListeners, string> = {
  onGhostAnswer: 'ghost-answer',
  onGhostApproval: 'ghost-approval',
  onGhostEdit: 'ghost-edit',
  onGhostError: 'ghost-error',
  onGhostLoadOlder: 'ghost-load-older',
  onGhostReady: 'ghost-ready',
  onGhostReconnect: 'ghost-reconnect',
  onGhostRetry: 'ghost-retry',
  onGhostSend: 'ghost-send',
  onGhostStop: 'ghost-stop',
  onGhostSuggestion: 'ghost-suggestion',
  onGhostThreadId: 'ghost-thread-id',
};
