import type { aidStrings } from './aid-strings.js';
import type { appStrings } from './app-strings.js';
import type { attachmentStrings } from './attachment-strings.js';
import type { errorStrings } from './error-strings.js';
import type { launcherStrings } from './launcher-strings.js';
import type { feedbackStrings } from './feedback-strings.js';
import type { markdownStrings } from './markdown-strings.js';
import type { mcpAppStrings } from './mcp-app-strings.js';
import type { panelStrings } from './panel-strings.js';
import type { partStrings } from './part-strings.js';
import type { planStrings } from './plan-strings.js';
import type { queueStrings } from './queue-strings.js';
import type { requestStrings } from './request-strings.js';
import type { runStrings } from './run-strings.js';
import type { storedStrings } from './stored-strings.js';
import type { threadListStrings } from './thread-list-strings.js';
import type { turnStrings } from './turn-strings.js';
import type { viewStrings } from './view-strings.js';

/** Wording that depends on `{count}`, by the language's plural categories. */
export type PluralText = Readonly<Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }>;

/**
 * The English strings of the first load. English stands in for any string that a pack lacks. `{name}` marks a value.
 * A string that only lazy code shows is in a table beside this file, which that code passes to `addEnglish`.
 */
export const english = {
  message: 'Message',
  placeholder: 'Ask anything',
  send: 'Send',
  stop: 'Stop',
  stopping: 'Stopping…',
  unavailable: 'Not available right now.',
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  sendFailed: '{cause} Your message was not sent.',
  commandFailed: '{cause} That did not go through.',
  errorOffline: 'You are offline.',
  details: 'Details',
  reconnecting: 'Reconnecting…',
  stillWaiting: 'Still waiting for the reply…',
  typing: '{name} is typing…',
  endedAtLimit: 'Cut off at the length limit',
  endedByFilter: 'Blocked by a content filter',
  endedEmpty: 'No reply',
  endedByConnection: 'Cut off by a lost connection',
  greeting: 'How can I help?',
  transcript: 'Conversation',
  jumpToLatest: 'Jump to latest',
  working: 'Working…',
  disconnected: 'Disconnected',
  failed: 'Something went wrong',
  skipToComposer: 'Skip to the message box',
  suggestions: 'Suggestions',
  approvalWaiting: 'Approval needed',
  answerWaiting: 'Answer needed',
  you: 'You',
  assistant: 'Assistant',
  system: 'System',
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  retry: 'Retry',
  stopped: 'Stopped',
  queued: 'Queued',
  incomplete: 'Did not finish',
  invalidDate: 'Invalid date',
  deliverySent: 'Sent',
  deliveryDelivered: 'Delivered',
  deliveryRead: 'Read',
  deliveryFailed: 'Not delivered',
  unreadable: 'This content could not be shown. {cause}',
  askedBy: 'Asked by {agent}',
  approvalTitle: 'Allow {tool} to run?',
  sending: 'Sending…',
  image: 'Image',
  loadImage: 'Load image from {host}',
  taskDone: 'Done',
  taskOpen: 'Not done',
  shownAsPlainText: 'This text is too long or too deeply nested to format, so it is shown as written.',
  loadFailed: 'This could not be loaded. Try again, or reload the page.',
  attach: 'Attach files',
  dropFiles: 'Drop files to attach',
  filesPending: 'Waiting for uploads.',
  chat: 'Chat',
  toolFailed: 'Failed',
  file: 'File',
  attachments: 'Attachments',
  removeFile: 'Remove {name}',
  previousBranch: 'Previous version',
  nextBranch: 'Next version',
  branch: 'Version {number} of {count}',
  goodReply: 'Good reply',
  badReply: 'Bad reply',
  close: 'Close',
};

type English = typeof english &
  typeof aidStrings &
  typeof attachmentStrings &
  typeof launcherStrings &
  typeof storedStrings &
  typeof markdownStrings &
  typeof mcpAppStrings &
  typeof panelStrings &
  typeof partStrings &
  typeof viewStrings &
  typeof planStrings &
  typeof runStrings &
  typeof threadListStrings &
  typeof appStrings &
  typeof feedbackStrings &
  typeof errorStrings &
  typeof queueStrings &
  typeof requestStrings &
  typeof turnStrings;

/** Every string that the kit shows or announces. */
export type GhostStrings = { [Key in keyof English]: English[Key] extends string ? string : PluralText };
