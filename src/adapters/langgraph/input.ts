// The messages that a run is started with.

import { AIMessage, HumanMessage, SystemMessage, ToolMessage, type BaseMessage } from '@langchain/core/messages';
import { MISSING_RESULT } from '../../../runtime/adapter/tools.js';
import type { MessageContent } from '../../../runtime/conversation/driver.js';
import { contentOf } from '../../../runtime/conversation/files.js';
import type { OutsideMessage } from '../../../runtime/conversation/outside.js';
import { createId } from '../../../runtime/id.js';
import { mentionsField } from '../../../runtime/mentions.js';
import { textOf } from '../../../runtime/transcript.js';
import { base64In, mediaKindOf } from '../shared/attachments.js';
import { withoutThoughts } from '../shared/think-tags.js';
import { openCalls, type Ended, type Marks } from './messages.js';
import { fileFieldsOf } from './python.js';

/** Text and files as content blocks that LangChain reads in both of its languages. */
function blocksOf({ text, files }: MessageContent): BaseMessage['content'] {
  if (!files.length) return text;
  const blocks = files.map(({ url, mediaType, name }) => {
    const data = base64In(url);
    const source = data === undefined ? { url } : { data };
    return {
      type: mediaKindOf(mediaType) ?? 'file',
      mimeType: mediaType,
      metadata: { filename: name },
      ...source,
      ...fileFieldsOf(mediaType, name, data !== undefined),
    };
  });
  return text ? [{ type: 'text', text }, ...blocks] : blocks;
}

const marked = (marks: Marks) => ({ response_metadata: marks.ended || marks.outside ? { ghost: marks } : {} });

export function promptOf(content: MessageContent, ended: Ended | undefined): BaseMessage {
  const additional_kwargs = mentionsField(content.mentions);
  return new HumanMessage({ id: createId(), content: blocksOf(content), additional_kwargs, ...marked({ ended }) });
}

export function nativeOfOutside(outside: OutsideMessage, ended: Ended | undefined): BaseMessage {
  const content = blocksOf(contentOf(outside) ?? { text: textOf(outside), files: [] });
  const fields = { id: outside.id, content, ...marked({ ended, outside }) };
  return outside.actor === 'system' ? new SystemMessage(fields) : new AIMessage(fields);
}

/** A reply that was cut short is sent as its text alone, without reasoning or half-written calls. */
export function sendableOfCut(reply: BaseMessage): BaseMessage[] {
  const content = withoutThoughts(reply.text);
  return content.trim() ? [new AIMessage({ id: reply.id, content })] : [];
}

/** Results for the calls that a run left without one, since a model refuses a history that has such a call. */
export function missingResults(messages: readonly BaseMessage[]): BaseMessage[] {
  return openCalls(messages).flatMap(({ id, name }) =>
    id ? new ToolMessage({ id: createId(), tool_call_id: id, name, content: MISSING_RESULT.unknown }) : [],
  );
}

/** A message as the server takes it in a run's input. */
export function recordOf(message: BaseMessage): object {
  return { ...message.toDict().data, type: message.type };
}
