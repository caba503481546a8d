import { html, nothing } from 'lit';
import type { ChatPart, ToolPart } from '../../../runtime/model/parts.js';
import { awaitsReader, findParts, subagentMessagesOf } from '../../../runtime/transcript.js';
import { messagePartsParts } from '../message-parts/parts.js';

/** What a call opens to, if it started a sub-agent. */
export function renderTranscript(tool: ToolPart) {
  const messages = subagentMessagesOf({ ...tool, type: 'tool' });
  if (!messages.length) return nothing;
  return html`
    ${tool.agent ? html`<div class="heading"><bdi>${tool.agent}</bdi></div>` : nothing}
    <ghost-subagent exportparts=${messagePartsParts} .messages=${messages}></ghost-subagent>
  `;
}

/** What follows a call whose sub-agents have asked the reader something. */
export function renderSubagentRequests(part: ChatPart, messageId: string) {
  return html`<ghost-subagent-requests
    class="step ${findParts(subagentMessagesOf(part), awaitsReader).length ? 'awaits-reader' : ''}"
    exportparts=${messagePartsParts}
    .message=${{ id: messageId, actor: 'assistant', parts: [part] }}
  ></ghost-subagent-requests>`;
}
