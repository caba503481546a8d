import { fileURLToPath } from 'node:url';

const BASE = '/manual/';

/** A Vite plugin that serves the manual beside the demo. VitePress starts with the first request for it, so the demo does not wait. */
export function manualSite() {
  let starting;

  async function start({ httpServer, config }) {
    // Each mode has its own cache, as the demo has.
    process.env.MANUAL_MODE = config.mode;
    const { createServer } = await import('vitepress');
    const options = { base: BASE, middlewareMode: true, hmr: { server: httpServer } };
    return createServer(fileURLToPath(new URL('.', import.meta.url)), options);
  }

  return {
    name: 'manual-site',
    configureServer(demo) {
      demo.middlewares.use((request, response, next) => {
        if (`${request.url}/` === BASE) return response.writeHead(302, { location: BASE }).end();
        if (!request.url.startsWith(BASE)) return next();
        (starting ??= start(demo)).then((site) => site.middlewares(request, response, next), next);
      });
    },
    closeBundle: async () => (await starting)?.close(),
  };
}
