// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
/* eslint-disable @typescript-eslint/no-empty-object-type -- the form in which Angular reads "none" */
import type { ɵɵDirectiveDeclaration } from '@angular/core';
import type { GhostActivity } from '../../elements/parts/activity/define.js';
import type { GhostBranchPicker } from '../../elements/controls/branch-picker/define.js';
import type { GhostButton } from '../../elements/controls/button/define.js';
import type { GhostChat } from '../../elements/chat/chat/define.js';
import type { GhostCitation } from '../../elements/parts/citation/define.js';
import type { GhostComposer } from '../../elements/chat/composer/define.js';
import type { GhostCopyButton } from '../../elements/controls/copy-button/define.js';
import type { GhostFeedback } from '../../elements/controls/feedback/define.js';
import type { GhostFile } from '../../elements/parts/file/define.js';
import type { GhostInputRequest } from '../../elements/parts/input-request/define.js';
import type { GhostLauncher } from '../../elements/workspace/launcher/define.js';
import type { GhostMarkdown } from '../../elements/markdown/define.js';
import type { GhostMessage } from '../../elements/chat/message/define.js';
import type { GhostMessageParts } from '../../elements/parts/message-parts/define.js';
import type { GhostProvider } from '../../elements/chat/provider/define.js';
import type { GhostReasoning } from '../../elements/parts/reasoning/define.js';
import type { GhostSource } from '../../elements/parts/source/define.js';
import type { GhostSuggestions } from '../../elements/chat/suggestions/define.js';
import type { GhostThread } from '../../elements/chat/thread/define.js';
import type { GhostThreadList } from '../../elements/workspace/thread-list/define.js';
import type { GhostTool } from '../../elements/parts/tool/define.js';
import type { GhostToolApproval } from '../../elements/parts/tool-approval/define.js';
import type { GhostA2a } from '../connect/a2a.js';
import type { GhostAgUi } from '../connect/ag-ui.js';
import type { GhostAiSdk } from '../connect/ai-sdk.js';
import type { GhostEve } from '../connect/eve.js';
import type { GhostLangGraph } from '../connect/langgraph.js';
import type { GhostOpenAi } from '../connect/openai.js';
import type { GhostOpenCode } from '../connect/opencode.js';
import { TagDirective } from './tag-directive.js';

export class GhostActivityTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostActivityTag,
    'ghost-activity',
    never,
    { activity: 'activity' },
    {},
    never,
    never,
    true
  >;
  declare activity: GhostActivity['activity'];
}

export class GhostBranchPickerTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostBranchPickerTag,
    'ghost-branch-picker',
    never,
    { index: 'index'; count: 'count'; disabled: 'disabled'; messageId: 'messageId' },
    {},
    never,
    never,
    true
  >;
  declare index: GhostBranchPicker['index'];
  declare count: GhostBranchPicker['count'];
  declare disabled: GhostBranchPicker['disabled'] | '';
  declare messageId: GhostBranchPicker['messageId'];
}

export class GhostButtonTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostButtonTag,
    'ghost-button',
    never,
    { variant: 'variant'; type: 'type'; disabled: 'disabled'; label: 'label' },
    {},
    never,
    never,
    true
  >;
  declare variant: GhostButton['variant'];
  declare type: GhostButton['type'];
  declare disabled: GhostButton['disabled'] | '';
  declare label: GhostButton['label'];
}

export class GhostChatTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostChatTag,
    'ghost-chat',
    never,
    {
      store: 'store';
      autoscroll: 'autoscroll';
      greeting: 'greeting';
      placeholder: 'placeholder';
      suggestions: 'suggestions';
      accept: 'accept';
      maxFiles: 'maxFiles';
      maxFileSize: 'maxFileSize';
      upload: 'upload';
      renderers: 'renderers';
      markdownFeatures: 'markdownFeatures';
      allowImage: 'allowImage';
    },
    {},
    never,
    never,
    true
  >;
  declare store: GhostChat['store'];
  declare autoscroll: GhostChat['autoscroll'];
  declare greeting: GhostChat['greeting'];
  declare placeholder: GhostChat['placeholder'];
  declare suggestions: GhostChat['suggestions'];
  declare accept: GhostChat['accept'];
  declare maxFiles: GhostChat['maxFiles'];
  declare maxFileSize: GhostChat['maxFileSize'];
  declare upload: GhostChat['upload'];
  declare renderers: GhostChat['renderers'];
  declare markdownFeatures: GhostChat['markdownFeatures'];
  declare allowImage: GhostChat['allowImage'];
}

export class GhostCitationTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostCitationTag,
    'ghost-citation',
    never,
    { citation: 'citation'; source: 'source'; number: 'number' },
    {},
    never,
    never,
    true
  >;
  declare citation: GhostCitation['citation'];
  declare source: GhostCitation['source'];
  declare number: GhostCitation['number'];
}

export class GhostComposerTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostComposerTag,
    'ghost-composer',
    never,
    {
      store: 'store';
      status: 'status';
      placeholder: 'placeholder';
      name: 'name';
      needsStore: 'needsStore';
      attachments: 'attachments';
      accept: 'accept';
      maxFiles: 'maxFiles';
      maxFileSize: 'maxFileSize';
      upload: 'upload';
      dropTarget: 'dropTarget';
      value: 'value';
    },
    {},
    never,
    never,
    true
  >;
  declare store: GhostComposer['store'];
  declare status: GhostComposer['status'];
  declare placeholder: GhostComposer['placeholder'];
  declare name: GhostComposer['name'];
  declare needsStore: GhostComposer['needsStore'] | '';
  declare attachments: GhostComposer['attachments'] | '';
  declare accept: GhostComposer['accept'];
  declare maxFiles: GhostComposer['maxFiles'];
  declare maxFileSize: GhostComposer['maxFileSize'];
  declare upload: GhostComposer['upload'];
  declare dropTarget: GhostComposer['dropTarget'];
  declare value: GhostComposer['value'];
}

export class GhostCopyButtonTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostCopyButtonTag,
    'ghost-copy-button',
    never,
    { text: 'text'; label: 'label' },
    {},
    never,
    never,
    true
  >;
  declare text: GhostCopyButton['text'];
  declare label: GhostCopyButton['label'];
}

export class GhostFeedbackTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostFeedbackTag,
    'ghost-feedback',
    never,
    { value: 'value'; messageId: 'messageId' },
    {},
    never,
    never,
    true
  >;
  declare value: GhostFeedback['value'];
  declare messageId: GhostFeedback['messageId'];
}

export class GhostFileTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostFileTag,
    'ghost-file',
    never,
    { file: 'file'; allowImage: 'allowImage' },
    {},
    never,
    never,
    true
  >;
  declare file: GhostFile['file'];
  declare allowImage: GhostFile['allowImage'];
}

export class GhostInputRequestTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostInputRequestTag,
    'ghost-input-request',
    never,
    { request: 'request' },
    {},
    never,
    never,
    true
  >;
  declare request: GhostInputRequest['request'];
}

export class GhostLauncherTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostLauncherTag,
    'ghost-launcher',
    never,
    { open: 'open'; label: 'label'; store: 'store'; options: 'options' },
    {},
    never,
    never,
    true
  >;
  declare open: GhostLauncher['open'] | '';
  declare label: GhostLauncher['label'];
  declare store: GhostLauncher['store'];
  declare options: GhostLauncher['options'];
}

export class GhostMarkdownTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostMarkdownTag,
    'ghost-markdown',
    never,
    {
      text: 'text';
      streaming: 'streaming';
      markdownFeatures: 'markdownFeatures';
      allowImage: 'allowImage';
      anchors: 'anchors';
    },
    {},
    never,
    never,
    true
  >;
  declare text: GhostMarkdown['text'];
  declare streaming: GhostMarkdown['streaming'] | '';
  declare markdownFeatures: GhostMarkdown['markdownFeatures'];
  declare allowImage: GhostMarkdown['allowImage'];
  declare anchors: GhostMarkdown['anchors'];
}

export class GhostMessageTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostMessageTag,
    'ghost-message',
    never,
    {
      message: 'message';
      actor: 'actor';
      capabilities: 'capabilities';
      latest: 'latest';
      renderers: 'renderers';
      markdownFeatures: 'markdownFeatures';
      allowImage: 'allowImage';
    },
    {},
    never,
    never,
    true
  >;
  declare message: GhostMessage['message'];
  declare actor: GhostMessage['actor'];
  declare capabilities: GhostMessage['capabilities'];
  declare latest: GhostMessage['latest'] | '';
  declare renderers: GhostMessage['renderers'];
  declare markdownFeatures: GhostMessage['markdownFeatures'];
  declare allowImage: GhostMessage['allowImage'];
}

export class GhostMessagePartsTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostMessagePartsTag,
    'ghost-message-parts',
    never,
    {
      parts: 'parts';
      message: 'message';
      streaming: 'streaming';
      renderers: 'renderers';
      markdownFeatures: 'markdownFeatures';
      allowImage: 'allowImage';
    },
    {},
    never,
    never,
    true
  >;
  declare parts: GhostMessageParts['parts'];
  declare message: GhostMessageParts['message'];
  declare streaming: GhostMessageParts['streaming'] | '';
  declare renderers: GhostMessageParts['renderers'];
  declare markdownFeatures: GhostMessageParts['markdownFeatures'];
  declare allowImage: GhostMessageParts['allowImage'];
}

export class GhostProviderTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostProviderTag,
    'ghost-provider',
    never,
    { store: 'store'; value: 'value' },
    {},
    never,
    never,
    true
  >;
  declare store: GhostProvider['store'];
  declare value: GhostProvider['value'];
}

export class GhostReasoningTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostReasoningTag,
    'ghost-reasoning',
    never,
    { reasoning: 'reasoning'; markdownFeatures: 'markdownFeatures'; allowImage: 'allowImage' },
    {},
    never,
    never,
    true
  >;
  declare reasoning: GhostReasoning['reasoning'];
  declare markdownFeatures: GhostReasoning['markdownFeatures'];
  declare allowImage: GhostReasoning['allowImage'];
}

export class GhostSourceTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostSourceTag,
    'ghost-source',
    never,
    { source: 'source'; number: 'number' },
    {},
    never,
    never,
    true
  >;
  declare source: GhostSource['source'];
  declare number: GhostSource['number'];
}

export class GhostSuggestionsTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostSuggestionsTag,
    'ghost-suggestions',
    never,
    { suggestions: 'suggestions' },
    {},
    never,
    never,
    true
  >;
  declare suggestions: GhostSuggestions['suggestions'];
}

export class GhostThreadTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostThreadTag,
    'ghost-thread',
    never,
    {
      store: 'store';
      messages: 'messages';
      capabilities: 'capabilities';
      autoscroll: 'autoscroll';
      renderers: 'renderers';
      markdownFeatures: 'markdownFeatures';
      allowImage: 'allowImage';
    },
    {},
    never,
    never,
    true
  >;
  declare store: GhostThread['store'];
  declare messages: GhostThread['messages'];
  declare capabilities: GhostThread['capabilities'];
  declare autoscroll: GhostThread['autoscroll'];
  declare renderers: GhostThread['renderers'];
  declare markdownFeatures: GhostThread['markdownFeatures'];
  declare allowImage: GhostThread['allowImage'];
}

export class GhostThreadListTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostThreadListTag,
    'ghost-thread-list',
    never,
    { threads: 'threads'; selected: 'selected'; controls: 'controls' },
    {},
    never,
    never,
    true
  >;
  declare threads: GhostThreadList['threads'];
  declare selected: GhostThreadList['selected'];
  declare controls: GhostThreadList['controls'];
}

export class GhostToolTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostToolTag,
    'ghost-tool',
    never,
    { tool: 'tool' },
    {},
    never,
    never,
    true
  >;
  declare tool: GhostTool['tool'];
}

export class GhostToolApprovalTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostToolApprovalTag,
    'ghost-tool-approval',
    never,
    { tool: 'tool'; messageId: 'messageId' },
    {},
    never,
    never,
    true
  >;
  declare tool: GhostToolApproval['tool'];
  declare messageId: GhostToolApproval['messageId'];
}

export class GhostA2aTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostA2aTag,
    'ghost-a2a',
    never,
    {
      src: 'src';
      threadId: 'threadId';
      reasoning: 'reasoning';
      headers: 'headers';
      fetch: 'fetch';
      options: 'options';
    },
    {},
    never,
    never,
    true
  >;
  declare src: GhostA2a['src'];
  declare threadId: GhostA2a['threadId'];
  declare reasoning: GhostA2a['reasoning'];
  declare headers: GhostA2a['headers'];
  declare fetch: GhostA2a['fetch'];
  declare options: GhostA2a['options'];
}

export class GhostAgUiTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostAgUiTag,
    'ghost-ag-ui',
    never,
    {
      src: 'src';
      threadId: 'threadId';
      reasoning: 'reasoning';
      headers: 'headers';
      fetch: 'fetch';
      options: 'options';
    },
    {},
    never,
    never,
    true
  >;
  declare src: GhostAgUi['src'];
  declare threadId: GhostAgUi['threadId'];
  declare reasoning: GhostAgUi['reasoning'];
  declare headers: GhostAgUi['headers'];
  declare fetch: GhostAgUi['fetch'];
  declare options: GhostAgUi['options'];
}

export class GhostAiSdkTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostAiSdkTag,
    'ghost-ai-sdk',
    never,
    {
      src: 'src';
      threadId: 'threadId';
      reasoning: 'reasoning';
      headers: 'headers';
      fetch: 'fetch';
      options: 'options';
    },
    {},
    never,
    never,
    true
  >;
  declare src: GhostAiSdk['src'];
  declare threadId: GhostAiSdk['threadId'];
  declare reasoning: GhostAiSdk['reasoning'];
  declare headers: GhostAiSdk['headers'];
  declare fetch: GhostAiSdk['fetch'];
  declare options: GhostAiSdk['options'];
}

export class GhostEveTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostEveTag,
    'ghost-eve',
    never,
    {
      src: 'src';
      threadId: 'threadId';
      reasoning: 'reasoning';
      headers: 'headers';
      fetch: 'fetch';
      options: 'options';
    },
    {},
    never,
    never,
    true
  >;
  declare src: GhostEve['src'];
  declare threadId: GhostEve['threadId'];
  declare reasoning: GhostEve['reasoning'];
  declare headers: GhostEve['headers'];
  declare fetch: GhostEve['fetch'];
  declare options: GhostEve['options'];
}

export class GhostLangGraphTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostLangGraphTag,
    'ghost-langgraph',
    never,
    {
      assistantId: 'assistantId';
      src: 'src';
      threadId: 'threadId';
      reasoning: 'reasoning';
      headers: 'headers';
      fetch: 'fetch';
      options: 'options';
    },
    {},
    never,
    never,
    true
  >;
  declare assistantId: GhostLangGraph['assistantId'];
  declare src: GhostLangGraph['src'];
  declare threadId: GhostLangGraph['threadId'];
  declare reasoning: GhostLangGraph['reasoning'];
  declare headers: GhostLangGraph['headers'];
  declare fetch: GhostLangGraph['fetch'];
  declare options: GhostLangGraph['options'];
}

export class GhostOpenAiTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostOpenAiTag,
    'ghost-openai',
    never,
    {
      model: 'model';
      system: 'system';
      src: 'src';
      threadId: 'threadId';
      reasoning: 'reasoning';
      headers: 'headers';
      fetch: 'fetch';
      options: 'options';
    },
    {},
    never,
    never,
    true
  >;
  declare model: GhostOpenAi['model'];
  declare system: GhostOpenAi['system'];
  declare src: GhostOpenAi['src'];
  declare threadId: GhostOpenAi['threadId'];
  declare reasoning: GhostOpenAi['reasoning'];
  declare headers: GhostOpenAi['headers'];
  declare fetch: GhostOpenAi['fetch'];
  declare options: GhostOpenAi['options'];
}

export class GhostOpenCodeTag extends TagDirective {
  declare static readonly ɵdir: ɵɵDirectiveDeclaration<
    GhostOpenCodeTag,
    'ghost-opencode',
    never,
    {
      directory: 'directory';
      agent: 'agent';
      model: 'model';
      src: 'src';
      threadId: 'threadId';
      reasoning: 'reasoning';
      headers: 'headers';
      fetch: 'fetch';
      options: 'options';
    },
    {},
    never,
    never,
    true
  >;
  declare directory: GhostOpenCode['directory'];
  declare agent: GhostOpenCode['agent'];
  declare model: GhostOpenCode['model'];
  declare src: GhostOpenCode['src'];
  declare threadId: GhostOpenCode['threadId'];
  declare reasoning: GhostOpenCode['reasoning'];
  declare headers: GhostOpenCode['headers'];
  declare fetch: GhostOpenCode['fetch'];
  declare options: GhostOpenCode['options'];
}

/** Put it in a component's `imports`, in place of `CUSTOM_ELEMENTS_SCHEMA`, to have its template checked. */
export const GHOST_TAGS = [
  GhostActivityTag,
  GhostBranchPickerTag,
  GhostButtonTag,
  GhostChatTag,
  GhostCitationTag,
  GhostComposerTag,
  GhostCopyButtonTag,
  GhostFeedbackTag,
  GhostFileTag,
  GhostInputRequestTag,
  GhostLauncherTag,
  GhostMarkdownTag,
  GhostMessageTag,
  GhostMessagePartsTag,
  GhostProviderTag,
  GhostReasoningTag,
  GhostSourceTag,
  GhostSuggestionsTag,
  GhostThreadTag,
  GhostThreadListTag,
  GhostToolTag,
  GhostToolApprovalTag,
  GhostA2aTag,
  GhostAgUiTag,
  GhostAiSdkTag,
  GhostEveTag,
  GhostLangGraphTag,
  GhostOpenAiTag,
  GhostOpenCodeTag,
] as const;
