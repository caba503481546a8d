// Importing this entry registers every view element.
export * from '../elements/activity/define.js';
export * from '../elements/branch-picker/define.js';
export * from '../elements/button/define.js';
export * from '../elements/chat/define.js';
export * from '../elements/citation/define.js';
export * from '../elements/composer/define.js';
export * from '../elements/copy-button/define.js';
export * from '../elements/feedback/define.js';
export * from '../elements/file/define.js';
export * from '../elements/input-request/define.js';
export * from '../elements/launcher/define.js';
export * from '../elements/markdown/define.js';
export * from '../elements/message/define.js';
export * from '../elements/message-parts/define.js';
export * from '../elements/provider/define.js';
export * from '../elements/reasoning/define.js';
export * from '../elements/source/define.js';
export * from '../elements/suggestions/define.js';
export * from '../elements/thread/define.js';
export * from '../elements/thread-list/define.js';
export * from '../elements/tool/define.js';
export * from '../elements/tool-approval/define.js';
export * from './controllers.js';
export { registerStrings } from '../elements/i18n/registry.js';

export type { AttachmentSettings, Upload, UploadContext } from '../elements/attachments/settings.js';
export type { GhostEvent, GhostEventDetails, GhostEventMap, GhostEventName } from '../elements/base/events.js';
export type { ImagePolicy } from '../elements/base/url.js';
export type { FeedbackValue } from '../elements/feedback/feedback.js';
export type { GhostStrings, PluralText } from '../elements/i18n/strings.js';
export type { LauncherOptions } from '../elements/launcher/panel.js';
export type { MessagePartsProps } from '../elements/message-parts/message-parts.js';
export type {
  CustomView,
  MessageContext,
  PartContext,
  PartRenderer,
  PartRenderers,
} from '../elements/message-parts/renderer.js';
export type { Suggestion } from '../elements/suggestions/suggestions.js';
export type { AutoscrollMode } from '../elements/thread/scroller.js';
export type { ThreadSummary } from '../elements/thread-list/data.js';
