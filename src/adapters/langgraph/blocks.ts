import { HumanMessage, type AIMessage, type BaseMessage } from '@langchain/core/messages';
import { isRecord } from '../../../runtime/equal.js';
import { isProviderBlock } from './provider-blocks.js';
import { inJavaScriptSpelling } from './python.js';

export type Block = Readonly<Record<string, unknown>>;

const isSound = (list: unknown) => !Array.isArray(list) || list.every(isRecord);

/** LangChain's translations for each provider drop bare strings, and much of what Python keeps in a message's content. */
const isLostInTranslation = (block: Block | string) =>
  typeof block === 'string' || (isRecord(block) && (isProviderBlock(block) || Array.isArray(block.citations)));

/** A message's content as LangChain's standard blocks, and the providers' own where those say more. */
export function blocksOf(message: BaseMessage): readonly Block[] {
  const { content, tool_calls: calls } = message as AIMessage;
  const isList = Array.isArray(content);
  if (!isList && typeof (content ?? '') !== 'string') throw new Error('its content is neither text nor a list.');
  // The translation gives up on a whole message for one malformed block or call.
  if (isSound(content) && isSound(calls) && !(isList && content.some(isLostInTranslation)))
    return (message.contentBlocks as Block[]).map(inJavaScriptSpelling);
  const blocks = (isList ? content : [content]).map(inJavaScriptSpelling);
  // A user's message gets only the translation of files, which no provider has a say in.
  return isSound(blocks)
    ? (new HumanMessage({ content: blocks as AIMessage['content'] }).contentBlocks as Block[])
    : blocks;
}
