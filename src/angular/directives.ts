// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
import { Directive } from '@angular/core';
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
import { TagDirective } from './tag-directive.js';

@Directive({ selector: 'ghost-activity', inputs: ['activity'] })
export class GhostActivityTag extends TagDirective {
  declare activity: GhostActivity['activity'];
}

@Directive({
  selector: 'ghost-app',
  inputs: [
    'threads',
    'route',
    'collapsed',
    'controls',
    'store',
    'autoscroll',
    'greeting',
    'welcome',
    'placeholder',
    'persist',
    'autocomplete',
    'whileRunning',
    'followUps',
    'suggestions',
    'accept',
    'maxFiles',
    'maxFileSize',
    'upload',
    'triggers',
    'dictation',
    'transcribe',
    'renderers',
    'toolViews',
    'artifacts',
    'markdownFeatures',
    'feedback',
    'allowImage',
  ],
})
export class GhostAppTag extends TagDirective {
  declare threads: GhostApp['threads'];
  declare route: GhostApp['route'];
  declare collapsed: GhostApp['collapsed'] | '';
  declare controls: GhostApp['controls'];
  declare store: GhostApp['store'];
  declare autoscroll: GhostApp['autoscroll'];
  declare greeting: GhostApp['greeting'];
  declare welcome: GhostApp['welcome'];
  declare placeholder: GhostApp['placeholder'];
  declare persist: GhostApp['persist'];
  declare autocomplete: GhostApp['autocomplete'];
  declare whileRunning: GhostApp['whileRunning'];
  declare followUps: GhostApp['followUps'];
  declare suggestions: GhostApp['suggestions'];
  declare accept: GhostApp['accept'];
  declare maxFiles: GhostApp['maxFiles'];
  declare maxFileSize: GhostApp['maxFileSize'];
  declare upload: GhostApp['upload'];
  declare triggers: GhostApp['triggers'];
  declare dictation: GhostApp['dictation'] | '';
  declare transcribe: GhostApp['transcribe'];
  declare renderers: GhostApp['renderers'];
  declare toolViews: GhostApp['toolViews'];
  declare artifacts: GhostApp['artifacts'];
  declare markdownFeatures: GhostApp['markdownFeatures'];
  declare feedback: GhostApp['feedback'] | '';
  declare allowImage: GhostApp['allowImage'];
}

@Directive({ selector: 'ghost-branch-picker', inputs: ['index', 'count', 'disabled', 'messageId'] })
export class GhostBranchPickerTag extends TagDirective {
  declare index: GhostBranchPicker['index'];
  declare count: GhostBranchPicker['count'];
  declare disabled: GhostBranchPicker['disabled'] | '';
  declare messageId: GhostBranchPicker['messageId'];
}

@Directive({ selector: 'ghost-button', inputs: ['variant', 'type', 'disabled', 'label'] })
export class GhostButtonTag extends TagDirective {
  declare variant: GhostButton['variant'];
  declare type: GhostButton['type'];
  declare disabled: GhostButton['disabled'] | '';
  declare label: GhostButton['label'];
}

@Directive({
  selector: 'ghost-chat',
  inputs: [
    'store',
    'autoscroll',
    'greeting',
    'welcome',
    'placeholder',
    'persist',
    'autocomplete',
    'whileRunning',
    'followUps',
    'suggestions',
    'accept',
    'maxFiles',
    'maxFileSize',
    'upload',
    'triggers',
    'dictation',
    'transcribe',
    'renderers',
    'toolViews',
    'artifacts',
    'markdownFeatures',
    'feedback',
    'allowImage',
  ],
})
export class GhostChatTag extends TagDirective {
  declare store: GhostChat['store'];
  declare autoscroll: GhostChat['autoscroll'];
  declare greeting: GhostChat['greeting'];
  declare welcome: GhostChat['welcome'];
  declare placeholder: GhostChat['placeholder'];
  declare persist: GhostChat['persist'];
  declare autocomplete: GhostChat['autocomplete'];
  declare whileRunning: GhostChat['whileRunning'];
  declare followUps: GhostChat['followUps'];
  declare suggestions: GhostChat['suggestions'];
  declare accept: GhostChat['accept'];
  declare maxFiles: GhostChat['maxFiles'];
  declare maxFileSize: GhostChat['maxFileSize'];
  declare upload: GhostChat['upload'];
  declare triggers: GhostChat['triggers'];
  declare dictation: GhostChat['dictation'] | '';
  declare transcribe: GhostChat['transcribe'];
  declare renderers: GhostChat['renderers'];
  declare toolViews: GhostChat['toolViews'];
  declare artifacts: GhostChat['artifacts'];
  declare markdownFeatures: GhostChat['markdownFeatures'];
  declare feedback: GhostChat['feedback'] | '';
  declare allowImage: GhostChat['allowImage'];
}

@Directive({ selector: 'ghost-citation', inputs: ['citation', 'source', 'number'] })
export class GhostCitationTag extends TagDirective {
  declare citation: GhostCitation['citation'];
  declare source: GhostCitation['source'];
  declare number: GhostCitation['number'];
}

@Directive({
  selector: 'ghost-composer',
  inputs: [
    'store',
    'status',
    'placeholder',
    'whileRunning',
    'name',
    'autocomplete',
    'needsStore',
    'attachments',
    'accept',
    'maxFiles',
    'maxFileSize',
    'upload',
    'triggers',
    'dictation',
    'transcribe',
    'dropTarget',
    'value',
  ],
})
export class GhostComposerTag extends TagDirective {
  declare store: GhostComposer['store'];
  declare status: GhostComposer['status'];
  declare placeholder: GhostComposer['placeholder'];
  declare whileRunning: GhostComposer['whileRunning'];
  declare name: GhostComposer['name'];
  declare autocomplete: GhostComposer['autocomplete'];
  declare needsStore: GhostComposer['needsStore'] | '';
  declare attachments: GhostComposer['attachments'] | '';
  declare accept: GhostComposer['accept'];
  declare maxFiles: GhostComposer['maxFiles'];
  declare maxFileSize: GhostComposer['maxFileSize'];
  declare upload: GhostComposer['upload'];
  declare triggers: GhostComposer['triggers'];
  declare dictation: GhostComposer['dictation'] | '';
  declare transcribe: GhostComposer['transcribe'];
  declare dropTarget: GhostComposer['dropTarget'];
  declare value: GhostComposer['value'];
}

@Directive({ selector: 'ghost-copy-button', inputs: ['text', 'html', 'label'] })
export class GhostCopyButtonTag extends TagDirective {
  declare text: GhostCopyButton['text'];
  declare html: GhostCopyButton['html'];
  declare label: GhostCopyButton['label'];
}

@Directive({ selector: 'ghost-diff', inputs: ['patch', 'oldText', 'newText', 'path', 'layout', 'excerpt', 'exact'] })
export class GhostDiffTag extends TagDirective {
  declare patch: GhostDiff['patch'];
  declare oldText: GhostDiff['oldText'];
  declare newText: GhostDiff['newText'];
  declare path: GhostDiff['path'];
  declare layout: GhostDiff['layout'];
  declare excerpt: GhostDiff['excerpt'] | '';
  declare exact: GhostDiff['exact'] | '';
}

@Directive({ selector: 'ghost-feedback', inputs: ['value', 'messageId'] })
export class GhostFeedbackTag extends TagDirective {
  declare value: GhostFeedback['value'];
  declare messageId: GhostFeedback['messageId'];
}

@Directive({ selector: 'ghost-file', inputs: ['file', 'actor', 'allowImage'] })
export class GhostFileTag extends TagDirective {
  declare file: GhostFile['file'];
  declare actor: GhostFile['actor'];
  declare allowImage: GhostFile['allowImage'];
}

@Directive({ selector: 'ghost-input-request', inputs: ['request'] })
export class GhostInputRequestTag extends TagDirective {
  declare request: GhostInputRequest['request'];
}

@Directive({
  selector: 'ghost-launcher',
  inputs: ['open', 'label', 'avatar', 'welcome', 'persist', 'restartable', 'store', 'options'],
})
export class GhostLauncherTag extends TagDirective {
  declare open: GhostLauncher['open'] | '';
  declare label: GhostLauncher['label'];
  declare avatar: GhostLauncher['avatar'];
  declare welcome: GhostLauncher['welcome'];
  declare persist: GhostLauncher['persist'];
  declare restartable: GhostLauncher['restartable'] | '';
  declare store: GhostLauncher['store'];
  declare options: GhostLauncher['options'];
}

@Directive({
  selector: 'ghost-markdown',
  inputs: ['text', 'streaming', 'markdownFeatures', 'allowImage', 'renderers', 'anchors'],
})
export class GhostMarkdownTag extends TagDirective {
  declare text: GhostMarkdown['text'];
  declare streaming: GhostMarkdown['streaming'] | '';
  declare markdownFeatures: GhostMarkdown['markdownFeatures'];
  declare allowImage: GhostMarkdown['allowImage'];
  declare renderers: GhostMarkdown['renderers'];
  declare anchors: GhostMarkdown['anchors'];
}

@Directive({
  selector: 'ghost-message',
  inputs: ['message', 'actor', 'capabilities', 'latest', 'renderers', 'toolViews', 'markdownFeatures', 'allowImage'],
})
export class GhostMessageTag extends TagDirective {
  declare message: GhostMessage['message'];
  declare actor: GhostMessage['actor'];
  declare capabilities: GhostMessage['capabilities'];
  declare latest: GhostMessage['latest'] | '';
  declare renderers: GhostMessage['renderers'];
  declare toolViews: GhostMessage['toolViews'];
  declare markdownFeatures: GhostMessage['markdownFeatures'];
  declare allowImage: GhostMessage['allowImage'];
}

@Directive({
  selector: 'ghost-message-parts',
  inputs: ['parts', 'message', 'streaming', 'renderers', 'toolViews', 'markdownFeatures', 'allowImage'],
})
export class GhostMessagePartsTag extends TagDirective {
  declare parts: GhostMessageParts['parts'];
  declare message: GhostMessageParts['message'];
  declare streaming: GhostMessageParts['streaming'] | '';
  declare renderers: GhostMessageParts['renderers'];
  declare toolViews: GhostMessageParts['toolViews'];
  declare markdownFeatures: GhostMessageParts['markdownFeatures'];
  declare allowImage: GhostMessageParts['allowImage'];
}

@Directive({ selector: 'ghost-panel', inputs: ['for', 'renderers'] })
export class GhostPanelTag extends TagDirective {
  declare for: GhostPanel['for'];
  declare renderers: GhostPanel['renderers'];
}

@Directive({ selector: 'ghost-plan', inputs: ['items', 'running', 'folded'] })
export class GhostPlanTag extends TagDirective {
  declare items: GhostPlan['items'];
  declare running: GhostPlan['running'] | '';
  declare folded: GhostPlan['folded'] | '';
}

@Directive({ selector: 'ghost-provider', inputs: ['store', 'value'] })
export class GhostProviderTag extends TagDirective {
  declare store: GhostProvider['store'];
  declare value: GhostProvider['value'];
}

@Directive({ selector: 'ghost-reasoning', inputs: ['reasoning', 'markdownFeatures', 'allowImage'] })
export class GhostReasoningTag extends TagDirective {
  declare reasoning: GhostReasoning['reasoning'];
  declare markdownFeatures: GhostReasoning['markdownFeatures'];
  declare allowImage: GhostReasoning['allowImage'];
}

@Directive({ selector: 'ghost-source', inputs: ['source', 'number'] })
export class GhostSourceTag extends TagDirective {
  declare source: GhostSource['source'];
  declare number: GhostSource['number'];
}

@Directive({ selector: 'ghost-suggestions', inputs: ['suggestions'] })
export class GhostSuggestionsTag extends TagDirective {
  declare suggestions: GhostSuggestions['suggestions'];
}

@Directive({ selector: 'ghost-select', inputs: ['name', 'label', 'disabled', 'value'] })
export class GhostSelectTag extends TagDirective {
  declare name: GhostSelect['name'];
  declare label: GhostSelect['label'];
  declare disabled: GhostSelect['disabled'] | '';
  declare value: GhostSelect['value'];
}

@Directive({ selector: 'ghost-switch', inputs: ['name', 'checked', 'value', 'label', 'disabled'] })
export class GhostSwitchTag extends TagDirective {
  declare name: GhostSwitch['name'];
  declare checked: GhostSwitch['checked'] | '';
  declare value: GhostSwitch['value'];
  declare label: GhostSwitch['label'];
  declare disabled: GhostSwitch['disabled'] | '';
}

@Directive({ selector: 'ghost-terminal', inputs: ['output', 'command', 'exitCode', 'streaming'] })
export class GhostTerminalTag extends TagDirective {
  declare output: GhostTerminal['output'];
  declare command: GhostTerminal['command'];
  declare exitCode: GhostTerminal['exitCode'];
  declare streaming: GhostTerminal['streaming'] | '';
}

@Directive({
  selector: 'ghost-thread',
  inputs: [
    'store',
    'messages',
    'capabilities',
    'autoscroll',
    'renderers',
    'toolViews',
    'markdownFeatures',
    'allowImage',
    'followUps',
  ],
})
export class GhostThreadTag extends TagDirective {
  declare store: GhostThread['store'];
  declare messages: GhostThread['messages'];
  declare capabilities: GhostThread['capabilities'];
  declare autoscroll: GhostThread['autoscroll'];
  declare renderers: GhostThread['renderers'];
  declare toolViews: GhostThread['toolViews'];
  declare markdownFeatures: GhostThread['markdownFeatures'];
  declare allowImage: GhostThread['allowImage'];
  declare followUps: GhostThread['followUps'];
}

@Directive({ selector: 'ghost-thread-list', inputs: ['threads', 'selected', 'controls'] })
export class GhostThreadListTag extends TagDirective {
  declare threads: GhostThreadList['threads'];
  declare selected: GhostThreadList['selected'];
  declare controls: GhostThreadList['controls'];
}

@Directive({ selector: 'ghost-tool', inputs: ['tool', 'toolViews'] })
export class GhostToolTag extends TagDirective {
  declare tool: GhostTool['tool'];
  declare toolViews: GhostTool['toolViews'];
}

@Directive({ selector: 'ghost-tool-approval', inputs: ['tool', 'messageId'] })
export class GhostToolApprovalTag extends TagDirective {
  declare tool: GhostToolApproval['tool'];
  declare messageId: GhostToolApproval['messageId'];
}

@Directive({ selector: 'ghost-usage', inputs: ['usage', 'store', 'contextWindow'] })
export class GhostUsageTag extends TagDirective {
  declare usage: GhostUsage['usage'];
  declare store: GhostUsage['store'];
  declare contextWindow: GhostUsage['contextWindow'];
}

@Directive({
  selector: 'ghost-a2a',
  inputs: ['src', 'threadId', 'reasoning', 'persist', 'feed', 'storage', 'titleFor', 'headers', 'fetch', 'options'],
})
export class GhostA2aTag extends TagDirective {
  declare src: GhostA2a['src'];
  declare threadId: GhostA2a['threadId'];
  declare reasoning: GhostA2a['reasoning'];
  declare persist: GhostA2a['persist'];
  declare feed: GhostA2a['feed'];
  declare storage: GhostA2a['storage'];
  declare titleFor: GhostA2a['titleFor'];
  declare headers: GhostA2a['headers'];
  declare fetch: GhostA2a['fetch'];
  declare options: GhostA2a['options'];
}

@Directive({
  selector: 'ghost-ag-ui',
  inputs: ['src', 'threadId', 'reasoning', 'persist', 'feed', 'storage', 'titleFor', 'headers', 'fetch', 'options'],
})
export class GhostAgUiTag extends TagDirective {
  declare src: GhostAgUi['src'];
  declare threadId: GhostAgUi['threadId'];
  declare reasoning: GhostAgUi['reasoning'];
  declare persist: GhostAgUi['persist'];
  declare feed: GhostAgUi['feed'];
  declare storage: GhostAgUi['storage'];
  declare titleFor: GhostAgUi['titleFor'];
  declare headers: GhostAgUi['headers'];
  declare fetch: GhostAgUi['fetch'];
  declare options: GhostAgUi['options'];
}

@Directive({
  selector: 'ghost-ai-sdk',
  inputs: [
    'resumable',
    'inlineFiles',
    'questionTools',
    'src',
    'threadId',
    'reasoning',
    'persist',
    'feed',
    'storage',
    'titleFor',
    'headers',
    'fetch',
    'options',
  ],
})
export class GhostAiSdkTag extends TagDirective {
  declare resumable: GhostAiSdk['resumable'] | '';
  declare inlineFiles: GhostAiSdk['inlineFiles'] | '';
  declare questionTools: GhostAiSdk['questionTools'];
  declare src: GhostAiSdk['src'];
  declare threadId: GhostAiSdk['threadId'];
  declare reasoning: GhostAiSdk['reasoning'];
  declare persist: GhostAiSdk['persist'];
  declare feed: GhostAiSdk['feed'];
  declare storage: GhostAiSdk['storage'];
  declare titleFor: GhostAiSdk['titleFor'];
  declare headers: GhostAiSdk['headers'];
  declare fetch: GhostAiSdk['fetch'];
  declare options: GhostAiSdk['options'];
}

@Directive({
  selector: 'ghost-eve',
  inputs: ['src', 'threadId', 'reasoning', 'persist', 'feed', 'storage', 'titleFor', 'headers', 'fetch', 'options'],
})
export class GhostEveTag extends TagDirective {
  declare src: GhostEve['src'];
  declare threadId: GhostEve['threadId'];
  declare reasoning: GhostEve['reasoning'];
  declare persist: GhostEve['persist'];
  declare feed: GhostEve['feed'];
  declare storage: GhostEve['storage'];
  declare titleFor: GhostEve['titleFor'];
  declare headers: GhostEve['headers'];
  declare fetch: GhostEve['fetch'];
  declare options: GhostEve['options'];
}

@Directive({
  selector: 'ghost-langgraph',
  inputs: [
    'assistantId',
    'src',
    'threadId',
    'reasoning',
    'persist',
    'feed',
    'storage',
    'titleFor',
    'headers',
    'fetch',
    'options',
  ],
})
export class GhostLangGraphTag extends TagDirective {
  declare assistantId: GhostLangGraph['assistantId'];
  declare src: GhostLangGraph['src'];
  declare threadId: GhostLangGraph['threadId'];
  declare reasoning: GhostLangGraph['reasoning'];
  declare persist: GhostLangGraph['persist'];
  declare feed: GhostLangGraph['feed'];
  declare storage: GhostLangGraph['storage'];
  declare titleFor: GhostLangGraph['titleFor'];
  declare headers: GhostLangGraph['headers'];
  declare fetch: GhostLangGraph['fetch'];
  declare options: GhostLangGraph['options'];
}

@Directive({
  selector: 'ghost-openai',
  inputs: [
    'api',
    'model',
    'system',
    'src',
    'threadId',
    'reasoning',
    'persist',
    'feed',
    'storage',
    'titleFor',
    'headers',
    'fetch',
    'options',
  ],
})
export class GhostOpenAiTag extends TagDirective {
  declare api: GhostOpenAi['api'];
  declare model: GhostOpenAi['model'];
  declare system: GhostOpenAi['system'];
  declare src: GhostOpenAi['src'];
  declare threadId: GhostOpenAi['threadId'];
  declare reasoning: GhostOpenAi['reasoning'];
  declare persist: GhostOpenAi['persist'];
  declare feed: GhostOpenAi['feed'];
  declare storage: GhostOpenAi['storage'];
  declare titleFor: GhostOpenAi['titleFor'];
  declare headers: GhostOpenAi['headers'];
  declare fetch: GhostOpenAi['fetch'];
  declare options: GhostOpenAi['options'];
}

@Directive({
  selector: 'ghost-opencode',
  inputs: [
    'directory',
    'agent',
    'model',
    'src',
    'threadId',
    'reasoning',
    'persist',
    'feed',
    'storage',
    'titleFor',
    'headers',
    'fetch',
    'options',
  ],
})
export class GhostOpenCodeTag extends TagDirective {
  declare directory: GhostOpenCode['directory'];
  declare agent: GhostOpenCode['agent'];
  declare model: GhostOpenCode['model'];
  declare src: GhostOpenCode['src'];
  declare threadId: GhostOpenCode['threadId'];
  declare reasoning: GhostOpenCode['reasoning'];
  declare persist: GhostOpenCode['persist'];
  declare feed: GhostOpenCode['feed'];
  declare storage: GhostOpenCode['storage'];
  declare titleFor: GhostOpenCode['titleFor'];
  declare headers: GhostOpenCode['headers'];
  declare fetch: GhostOpenCode['fetch'];
  declare options: GhostOpenCode['options'];
}

/** Put it in a component's `imports`, in place of `CUSTOM_ELEMENTS_SCHEMA`, to have its template checked. */
export const GHOST_TAGS = [
  GhostActivityTag,
  GhostAppTag,
  GhostBranchPickerTag,
  GhostButtonTag,
  GhostChatTag,
  GhostCitationTag,
  GhostComposerTag,
  GhostCopyButtonTag,
  GhostDiffTag,
  GhostFeedbackTag,
  GhostFileTag,
  GhostInputRequestTag,
  GhostLauncherTag,
  GhostMarkdownTag,
  GhostMessageTag,
  GhostMessagePartsTag,
  GhostPanelTag,
  GhostPlanTag,
  GhostProviderTag,
  GhostReasoningTag,
  GhostSourceTag,
  GhostSuggestionsTag,
  GhostSelectTag,
  GhostSwitchTag,
  GhostTerminalTag,
  GhostThreadTag,
  GhostThreadListTag,
  GhostToolTag,
  GhostToolApprovalTag,
  GhostUsageTag,
  GhostA2aTag,
  GhostAgUiTag,
  GhostAiSdkTag,
  GhostEveTag,
  GhostLangGraphTag,
  GhostOpenAiTag,
  GhostOpenCodeTag,
] as const;
