import { createHttpFetch, createId, createPageConversation } from '@ghost-ui/core/adapter-kit';
import type { HttpOptions, PageDriver, PageHost, PageOptions, SavedThread } from '@ghost-ui/core/adapter-kit';

interface Line {
  key: string;
  from: 'user' | 'assistant' | 'system';
  words: string;
}

interface Options extends PageOptions<Line, SavedThread<Line>>, HttpOptions {
  url: string;
}

function createDriver(host: PageHost<Line, Options, object>): PageDriver<Line> {
  const post = createHttpFetch(host.options);
  let lines = host.restored?.messages ?? [];
  return {
    projection: { draft: ({ key, from, words }) => ({ id: key, actor: from, parts: [{ type: 'text', text: words }] }) },
    lacks: () => ['toolApproval', 'clarification', 'attachments'],
    read: () => ({ messages: lines }),
    write: (messages) => void (lines = messages),
    toNative: ({ id, actor, parts }) => ({
      key: id,
      from: actor,
      words: parts.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    }),
    async start({ after, prompt }, run) {
      lines = prompt ? [...after, prompt] : after;
      const body = JSON.stringify({ ...(await run.body()), lines });
      const response = await post(host.options().url, { method: 'POST', body, signal: run.signal });
      run.accept();
      const words = await response.text();
      if (run.signal.aborted) return;
      lines = [...lines, { key: createId(), from: 'assistant', words }];
      host.changed();
      run.end();
    },
  };
}

export const createLinesRuntime = (options: Options) => createPageConversation(options, createDriver).createRuntime();
