import '@ghost-ui/core';
import { createLangGraphRuntime } from '@ghost-ui/core/adapters/langgraph';
import { branchPicker } from '@ghost-ui/core/branches';

const chat = document.querySelector('ghost-chat')!;
const runtime = createLangGraphRuntime({ url: chat.dataset.server });

chat.store = runtime;
chat.renderers = { actions: branchPicker(runtime) };
