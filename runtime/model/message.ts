import type { MessageDetails } from './message-details.js';
import type { ChatPart } from './parts.js';

export type {
  ChatActor,
  ChatAuthor,
  DeliveryState,
  MessageStatus,
  MessageVersions,
  ReplyEnding,
  TokenUsage,
  WorkTime,
} from './message-details.js';

export interface ChatMessage extends MessageDetails {
  /** In transcript order. */
  readonly parts: readonly ChatPart[];
}
