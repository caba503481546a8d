// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
import type { CamelCaseListeners } from '../bindings/props.js';

export const EVENTS: Record<keyof CamelCaseListeners, string> = {
  onGhostAnswer: 'ghost-answer',
  onGhostApproval: 'ghost-approval',
  onGhostBranch: 'ghost-branch',
  onGhostEdit: 'ghost-edit',
  onGhostError: 'ghost-error',
  onGhostFeedback: 'ghost-feedback',
  onGhostLoadOlder: 'ghost-load-older',
  onGhostReady: 'ghost-ready',
  onGhostReconnect: 'ghost-reconnect',
  onGhostRetry: 'ghost-retry',
  onGhostSend: 'ghost-send',
  onGhostSendAgain: 'ghost-send-again',
  onGhostTakeBack: 'ghost-take-back',
  onGhostStop: 'ghost-stop',
  onGhostSuggestion: 'ghost-suggestion',
  onGhostThreadDelete: 'ghost-thread-delete',
  onGhostThreadId: 'ghost-thread-id',
  onGhostThreadNew: 'ghost-thread-new',
  onGhostThreadRename: 'ghost-thread-rename',
  onGhostThreadSelect: 'ghost-thread-select',
  onGhostToggle: 'ghost-toggle',
};
