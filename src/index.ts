// Importing this entry registers the elements of a chat. The app, the panel and the other large or rare ones have entries of their own.
import { lazyAids } from '../elements/chat/composer/lazy-aids.js';
import { prefetchThreadCode } from '../elements/chat/prefetch.js';
import { loadWhenIdle } from '../elements/shared/lazy/when-idle.js';

export * from '../elements/parts/activity/define.js';
export * from '../elements/controls/branch-picker/define.js';
export * from '../elements/controls/button/define.js';
export * from '../elements/chat/chat/define.js';
export * from '../elements/parts/citation/define.js';
export * from '../elements/chat/composer/define.js';
export * from '../elements/controls/copy-button/define.js';
export * from '../elements/controls/feedback/define.js';
export * from '../elements/parts/file/define.js';
export * from '../elements/parts/input-request/define.js';
export * from '../elements/workspace/launcher/define.js';
export * from '../elements/markdown/define.js';
export * from '../elements/chat/message/define.js';
export * from '../elements/parts/message-parts/define.js';
export * from '../elements/chat/provider/define.js';
export * from '../elements/parts/reasoning/define.js';
export * from '../elements/parts/source/define.js';
export * from '../elements/chat/suggestions/define.js';
export * from '../elements/chat/thread/define.js';
export * from '../elements/workspace/thread-list/define.js';
export * from '../elements/parts/tool/define.js';
export * from '../elements/parts/tool-approval/define.js';
export * from './controllers.js';
export { registerStrings } from '../elements/shared/i18n/registry.js';

export type { AidSettings, Transcribe, TranscribeContext } from '../elements/chat/aids/context.js';
export type { SearchContext, Trigger, TriggerItem } from '../elements/chat/mentions/triggers.js';
export type { AttachmentSettings, Upload, UploadContext } from '../elements/chat/attachments/settings.js';
export type { GhostEvent, GhostEventDetails, GhostEventMap, GhostEventName } from '../elements/shared/base/events.js';
export type { ImagePolicy } from '../elements/shared/base/url.js';
export type { FeedbackValue } from '../elements/controls/feedback/feedback.js';
export type { GhostStrings, PluralText } from '../elements/shared/i18n/strings.js';
export type { LauncherOptions } from '../elements/workspace/launcher/launcher.js';
export type { MessagePartsProps } from '../elements/parts/message-parts/message-parts.js';
export type {
  CodeContext,
  CustomView,
  DataContext,
  MessageContext,
  PartContext,
  PartRenderer,
  PartRenderers,
  ToolContext,
} from '../elements/parts/message-parts/renderer.js';
export type { Artifact, ArtifactContext } from '../elements/parts/message-parts/artifact.js';
export type { ArtifactRule, ArtifactRules } from '../elements/workspace/panel/rules.js';
export type { DataPartOf, MessageTypes, ToolPartOf } from '../elements/parts/message-parts/message-types.js';
export type { PlanItem, PlanStatus } from '../elements/parts/plan/items.js';
export type { ToolView, ToolViews } from '../elements/parts/tool/tool-views.js';
export type { WhileRunning } from '../elements/chat/queue/message.js';
export type { FollowUps, Suggestion } from '../elements/chat/suggestions/suggestions.js';
export type { AutoscrollMode } from '../elements/chat/thread/scroller.js';
export type { ThreadSummary } from '../elements/workspace/thread-list/data.js';

// A page often loads its conversation after the kit. The code that draws it then arrives meanwhile.
prefetchThreadCode();
loadWhenIdle(lazyAids);
