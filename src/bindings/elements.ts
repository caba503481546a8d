// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
import type { GhostActivity } from '../../elements/parts/activity/define.js';
import type { GhostApp } from '../../elements/workspace/app/define.js';
import type { GhostBranchPicker } from '../../elements/controls/branch-picker/define.js';
import type { GhostButton } from '../../elements/controls/button/define.js';
import type { GhostChat } from '../../elements/chat/chat/define.js';
import type { GhostCitation } from '../../elements/parts/citation/define.js';
import type { GhostComposer } from '../../elements/chat/composer/define.js';
import type { GhostCopyButton } from '../../elements/controls/copy-button/define.js';
import type { GhostDiff } from '../../elements/parts/diff/define.js';
import type { GhostFeedback } from '../../elements/controls/feedback/define.js';
import type { GhostFile } from '../../elements/parts/file/define.js';
import type { GhostInputRequest } from '../../elements/parts/input-request/define.js';
import type { GhostLauncher } from '../../elements/workspace/launcher/define.js';
import type { GhostMarkdown } from '../../elements/markdown/define.js';
import type { GhostMessage } from '../../elements/chat/message/define.js';
import type { GhostMessageParts } from '../../elements/parts/message-parts/define.js';
import type { GhostPanel } from '../../elements/workspace/panel/define.js';
import type { GhostPlan } from '../../elements/parts/plan/define.js';
import type { GhostProvider } from '../../elements/chat/provider/define.js';
import type { GhostReasoning } from '../../elements/parts/reasoning/define.js';
import type { GhostSource } from '../../elements/parts/source/define.js';
import type { GhostSuggestions } from '../../elements/chat/suggestions/define.js';
import type { GhostSelect } from '../../elements/controls/select/define.js';
import type { GhostSwitch } from '../../elements/controls/switch/define.js';
import type { GhostTerminal } from '../../elements/parts/terminal/define.js';
import type { GhostThread } from '../../elements/chat/thread/define.js';
import type { GhostThreadList } from '../../elements/workspace/thread-list/define.js';
import type { GhostTool } from '../../elements/parts/tool/define.js';
import type { GhostToolApproval } from '../../elements/parts/tool-approval/define.js';
import type { GhostUsage } from '../../elements/parts/usage/define.js';
import type { GhostA2a } from '../connect/a2a.js';
import type { GhostAgUi } from '../connect/ag-ui.js';
import type { GhostAiSdk } from '../connect/ai-sdk.js';
import type { GhostEve } from '../connect/eve.js';
import type { GhostLangGraph } from '../connect/langgraph.js';
import type { GhostOpenAi } from '../connect/openai.js';
import type { GhostOpenCode } from '../connect/opencode.js';

/** The properties that a template may set on each tag. */
export interface GhostProperties {
  'ghost-activity': Pick<GhostActivity, 'activity'>;
  'ghost-app': Pick<
    GhostApp,
    | 'threads'
    | 'route'
    | 'collapsed'
    | 'controls'
    | 'store'
    | 'autoscroll'
    | 'greeting'
    | 'welcome'
    | 'placeholder'
    | 'persist'
    | 'autocomplete'
    | 'whileRunning'
    | 'followUps'
    | 'suggestions'
    | 'accept'
    | 'maxFiles'
    | 'maxFileSize'
    | 'upload'
    | 'triggers'
    | 'dictation'
    | 'transcribe'
    | 'renderers'
    | 'toolViews'
    | 'artifacts'
    | 'markdownFeatures'
    | 'feedback'
    | 'allowImage'
  >;
  'ghost-branch-picker': Pick<GhostBranchPicker, 'index' | 'count' | 'disabled' | 'messageId'>;
  'ghost-button': Pick<GhostButton, 'variant' | 'type' | 'disabled' | 'label'>;
  'ghost-chat': Pick<
    GhostChat,
    | 'store'
    | 'autoscroll'
    | 'greeting'
    | 'welcome'
    | 'placeholder'
    | 'persist'
    | 'autocomplete'
    | 'whileRunning'
    | 'followUps'
    | 'suggestions'
    | 'accept'
    | 'maxFiles'
    | 'maxFileSize'
    | 'upload'
    | 'triggers'
    | 'dictation'
    | 'transcribe'
    | 'renderers'
    | 'toolViews'
    | 'artifacts'
    | 'markdownFeatures'
    | 'feedback'
    | 'allowImage'
  >;
  'ghost-citation': Pick<GhostCitation, 'citation' | 'source' | 'number'>;
  'ghost-composer': Pick<
    GhostComposer,
    | 'store'
    | 'status'
    | 'placeholder'
    | 'whileRunning'
    | 'name'
    | 'autocomplete'
    | 'needsStore'
    | 'attachments'
    | 'accept'
    | 'maxFiles'
    | 'maxFileSize'
    | 'upload'
    | 'triggers'
    | 'dictation'
    | 'transcribe'
    | 'dropTarget'
    | 'value'
  >;
  'ghost-copy-button': Pick<GhostCopyButton, 'text' | 'html' | 'label'>;
  'ghost-diff': Pick<GhostDiff, 'patch' | 'oldText' | 'newText' | 'path' | 'layout' | 'excerpt' | 'exact'>;
  'ghost-feedback': Pick<GhostFeedback, 'value' | 'messageId'>;
  'ghost-file': Pick<GhostFile, 'file' | 'actor' | 'allowImage'>;
  'ghost-input-request': Pick<GhostInputRequest, 'request'>;
  'ghost-launcher': Pick<
    GhostLauncher,
    'open' | 'label' | 'avatar' | 'welcome' | 'persist' | 'restartable' | 'store' | 'options'
  >;
  'ghost-markdown': Pick<
    GhostMarkdown,
    'text' | 'streaming' | 'markdownFeatures' | 'allowImage' | 'renderers' | 'anchors'
  >;
  'ghost-message': Pick<
    GhostMessage,
    'message' | 'actor' | 'capabilities' | 'latest' | 'renderers' | 'toolViews' | 'markdownFeatures' | 'allowImage'
  >;
  'ghost-message-parts': Pick<
    GhostMessageParts,
    'parts' | 'message' | 'streaming' | 'renderers' | 'toolViews' | 'markdownFeatures' | 'allowImage'
  >;
  'ghost-panel': Pick<GhostPanel, 'for' | 'renderers'>;
  'ghost-plan': Pick<GhostPlan, 'items' | 'running' | 'folded'>;
  'ghost-provider': Pick<GhostProvider, 'store' | 'value'>;
  'ghost-reasoning': Pick<GhostReasoning, 'reasoning' | 'markdownFeatures' | 'allowImage'>;
  'ghost-source': Pick<GhostSource, 'source' | 'number'>;
  'ghost-suggestions': Pick<GhostSuggestions, 'suggestions'>;
  'ghost-select': Pick<GhostSelect, 'name' | 'label' | 'disabled' | 'value'>;
  'ghost-switch': Pick<GhostSwitch, 'name' | 'checked' | 'value' | 'label' | 'disabled'>;
  'ghost-terminal': Pick<GhostTerminal, 'output' | 'command' | 'exitCode' | 'streaming'>;
  'ghost-thread': Pick<
    GhostThread,
    | 'store'
    | 'messages'
    | 'capabilities'
    | 'autoscroll'
    | 'renderers'
    | 'toolViews'
    | 'markdownFeatures'
    | 'allowImage'
    | 'followUps'
  >;
  'ghost-thread-list': Pick<GhostThreadList, 'threads' | 'selected' | 'controls'>;
  'ghost-tool': Pick<GhostTool, 'tool' | 'toolViews'>;
  'ghost-tool-approval': Pick<GhostToolApproval, 'tool' | 'messageId'>;
  'ghost-usage': Pick<GhostUsage, 'usage' | 'store' | 'contextWindow'>;
  'ghost-a2a': Pick<
    GhostA2a,
    'src' | 'threadId' | 'reasoning' | 'persist' | 'feed' | 'storage' | 'titleFor' | 'headers' | 'fetch' | 'options'
  >;
  'ghost-ag-ui': Pick<
    GhostAgUi,
    'src' | 'threadId' | 'reasoning' | 'persist' | 'feed' | 'storage' | 'titleFor' | 'headers' | 'fetch' | 'options'
  >;
  'ghost-ai-sdk': Pick<
    GhostAiSdk,
    | 'resumable'
    | 'inlineFiles'
    | 'questionTools'
    | 'src'
    | 'threadId'
    | 'reasoning'
    | 'persist'
    | 'feed'
    | 'storage'
    | 'titleFor'
    | 'headers'
    | 'fetch'
    | 'options'
  >;
  'ghost-eve': Pick<
    GhostEve,
    'src' | 'threadId' | 'reasoning' | 'persist' | 'feed' | 'storage' | 'titleFor' | 'headers' | 'fetch' | 'options'
  >;
  'ghost-langgraph': Pick<
    GhostLangGraph,
    | 'assistantId'
    | 'src'
    | 'threadId'
    | 'reasoning'
    | 'persist'
    | 'feed'
    | 'storage'
    | 'titleFor'
    | 'headers'
    | 'fetch'
    | 'options'
  >;
  'ghost-openai': Pick<
    GhostOpenAi,
    | 'api'
    | 'model'
    | 'system'
    | 'src'
    | 'threadId'
    | 'reasoning'
    | 'persist'
    | 'feed'
    | 'storage'
    | 'titleFor'
    | 'headers'
    | 'fetch'
    | 'options'
  >;
  'ghost-opencode': Pick<
    GhostOpenCode,
    | 'directory'
    | 'agent'
    | 'model'
    | 'src'
    | 'threadId'
    | 'reasoning'
    | 'persist'
    | 'feed'
    | 'storage'
    | 'titleFor'
    | 'headers'
    | 'fetch'
    | 'options'
  >;
}

/** The attributes whose names differ from their properties'. */
export interface GhostAttributes {
  'ghost-activity': unknown;
  'ghost-app': {
    'while-running'?: GhostApp['whileRunning'];
    'max-files'?: GhostApp['maxFiles'];
    'max-file-size'?: GhostApp['maxFileSize'];
    'markdown-features'?: GhostApp['markdownFeatures'];
  };
  'ghost-branch-picker': { 'message-id'?: GhostBranchPicker['messageId'] };
  'ghost-button': unknown;
  'ghost-chat': {
    'while-running'?: GhostChat['whileRunning'];
    'max-files'?: GhostChat['maxFiles'];
    'max-file-size'?: GhostChat['maxFileSize'];
    'markdown-features'?: GhostChat['markdownFeatures'];
  };
  'ghost-citation': unknown;
  'ghost-composer': {
    'while-running'?: GhostComposer['whileRunning'];
    'needs-store'?: GhostComposer['needsStore'];
    'max-files'?: GhostComposer['maxFiles'];
    'max-file-size'?: GhostComposer['maxFileSize'];
  };
  'ghost-copy-button': unknown;
  'ghost-diff': { 'old-text'?: GhostDiff['oldText']; 'new-text'?: GhostDiff['newText'] };
  'ghost-feedback': { 'message-id'?: GhostFeedback['messageId'] };
  'ghost-file': unknown;
  'ghost-input-request': unknown;
  'ghost-launcher': unknown;
  'ghost-markdown': { 'markdown-features'?: GhostMarkdown['markdownFeatures'] };
  'ghost-message': { 'markdown-features'?: GhostMessage['markdownFeatures'] };
  'ghost-message-parts': { 'markdown-features'?: GhostMessageParts['markdownFeatures'] };
  'ghost-panel': unknown;
  'ghost-plan': unknown;
  'ghost-provider': unknown;
  'ghost-reasoning': { 'markdown-features'?: GhostReasoning['markdownFeatures'] };
  'ghost-source': unknown;
  'ghost-suggestions': unknown;
  'ghost-select': unknown;
  'ghost-switch': unknown;
  'ghost-terminal': { 'exit-code'?: GhostTerminal['exitCode'] };
  'ghost-thread': { 'markdown-features'?: GhostThread['markdownFeatures'] };
  'ghost-thread-list': unknown;
  'ghost-tool': unknown;
  'ghost-tool-approval': { 'message-id'?: GhostToolApproval['messageId'] };
  'ghost-usage': { 'context-window'?: GhostUsage['contextWindow'] };
  'ghost-a2a': { 'thread-id'?: GhostA2a['threadId'] };
  'ghost-ag-ui': { 'thread-id'?: GhostAgUi['threadId'] };
  'ghost-ai-sdk': {
    'inline-files'?: GhostAiSdk['inlineFiles'];
    'question-tools'?: GhostAiSdk['questionTools'];
    'thread-id'?: GhostAiSdk['threadId'];
  };
  'ghost-eve': { 'thread-id'?: GhostEve['threadId'] };
  'ghost-langgraph': { 'assistant-id'?: GhostLangGraph['assistantId']; 'thread-id'?: GhostLangGraph['threadId'] };
  'ghost-openai': { 'thread-id'?: GhostOpenAi['threadId'] };
  'ghost-opencode': { 'thread-id'?: GhostOpenCode['threadId'] };
}
