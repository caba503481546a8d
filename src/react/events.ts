// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
import type { CamelCaseListeners } from '../bindings/props.js';

export const EVENTS: Record<keyof CamelCaseListeners, string> = {
  onGhostAnswer: 'ghost-answer',
  onGhostApproval: 'ghost-approval',
  onGhostBranch: 'ghost-branch',
  onGhostEdit: 'ghost-edit',
  onGhostError: 'ghost-error',
  onGhostFeedback: 'ghost-feedback',
  onGhostLink: 'ghost-link',
  onGhostLoadOlder: 'ghost-load-older',
  onGhostReadable: 'ghost-readable',
  onGhostReady: 'ghost-ready',
  onGhostReconnect: 'ghost-reconnect',
  onGhostRetry: 'ghost-retry',
  onGhostSend: 'ghost-send',
  onGhostSendAgain: 'ghost-send-again',
  onGhostStop: 'ghost-stop',
  onGhostSuggestion: 'ghost-suggestion',
  onGhostTakeBack: 'ghost-take-back',
  onGhostThreadDelete: 'ghost-thread-delete',
  onGhostThreadId: 'ghost-thread-id',
  onGhostThreadNew: 'ghost-thread-new',
  onGhostThreadRename: 'ghost-thread-rename',
  onGhostThreadSelect: 'ghost-thread-select',
  onGhostToggle: 'ghost-toggle',
  onGhostVersion: 'ghost-version',
};
