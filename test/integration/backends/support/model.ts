import { runTool, scriptFor, type ScriptStep, type ToolInput } from '@ghost-ui/core/testing';
import { serve } from './loopback.js';

/** The state behind a scripted model: which holds are released, and how often the tool has run. */
export function createModel() {
  const gates = new Map<string, { opened: Promise<void>; open(): void }>();
  const counts = new Map<string, number>();

  function gate(key: string) {
    if (!gates.has(key)) {
      let open!: () => void;
      const opened = new Promise<void>((resolve) => (open = resolve));
      gates.set(key, { opened, open });
    }
    return gates.get(key)!;
  }

  /** Resolves once `key` is released, or `signal` aborts. */
  function held(key: string, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal?.aborted) resolve();
      signal?.addEventListener('abort', () => resolve(), { once: true });
      void gate(key).opened.then(resolve);
    });
  }

  return {
    held,
    release: (key: string) => gate(key).open(),
    executions: (key: string) => counts.get(key) ?? 0,
    /** The tool's body. */
    execute(input: ToolInput): string {
      counts.set(input.key, (counts.get(input.key) ?? 0) + 1);
      return runTool(input);
    },
    /** The steps of `scriptFor`, with each hold already waited for. It ends early when `signal` aborts. */
    async *play(prompt: string, results?: string, signal?: AbortSignal) {
      for (const step of scriptFor(prompt, results)) {
        if (signal?.aborted) return;
        if (step.type === 'hold') await held(step.key, signal);
        else yield step as Exclude<ScriptStep, { type: 'hold' }>;
      }
    },
  };
}

export type Model = ReturnType<typeof createModel>;

/**
 * Offers a model to a server in another process. Each route takes a JSON POST:
 * `/script` `{ prompt, results? }` gives the steps, `/hold` `{ key }` answers once released, and
 * `/execute` `{ key, target }` gives the tool's output as text, or its error with status 500.
 */
export function serveModel(model: Model, onResults?: (results: unknown) => void) {
  return serve(async (request) => {
    const body = await request.json();
    switch (new URL(request.url).pathname) {
      case '/script':
        onResults?.(body.results);
        return Response.json(scriptFor(body.prompt, body.results));
      case '/hold':
        await model.held(body.key, request.signal);
        return new Response('released');
      case '/execute':
        return new Response(model.execute(body));
      default:
        return new Response('Use /script, /hold or /execute.', { status: 404 });
    }
  });
}
