import type { GhostEvent } from '@ghost-ui/core';
import { AgUi } from '@ghost-ui/core/components/ag-ui';
import { Chat } from '@ghost-ui/core/components/chat';
import { MessageParts, type MessagePartsProps, type PartRenderer } from '@ghost-ui/core/components/message-parts';
import type {} from '@ghost-ui/core/react';

const onSend = (event: GhostEvent<'ghost-send'>) => event.detail.text;
const position: PartRenderer = ({ parts, index }) => <i>{parts[index].type}</i>;
const props: MessagePartsProps = { parts: [], renderers: { data: position } };

export const uses = [
  <Chat className="wide" autoscroll="anchor" onGhostSend={onSend} ref={(chat) => chat?.thread?.scrollToEnd()} />,
  <MessageParts {...props} />,
  <ghost-chat className="wide" autoscroll="anchor" markdown-features="" onghost-send={onSend} />,
  // wrong: not a store
  <Chat store={5} />,
  // wrong: the listener of another event
  <Chat onGhostApproval={onSend} />,
  // wrong: not in a data part
  <Chat renderers={{ 'data:chart': ({ part }) => part.toolName }} />,
  // wrong: a connection tag
  <AgUi src={5} />,
  // wrong: not a mode
  <ghost-thread autoscroll="sideways" />,
  // wrong: not in the detail
  <ghost-composer onghost-send={(event) => event.detail.approved} />,
];
