import { esbuildPlugin } from '@web/dev-server-esbuild';
import { defaultReporter } from '@web/test-runner';
import { playwrightLauncher } from '@web/test-runner-playwright';
import { bundlePlugin } from './test/support/bundle-plugin.mjs';
import { backend } from './test/support/backend.mjs';
import { mcp } from './test/support/mcp/middleware.mjs';
import { chromiumOptions, ENGINES, findBrowser, firefoxOptions } from './test/support/browsers/find.mjs';
import { webkitGtk } from './test/support/browsers/webkitgtk.mjs';
import { quietReporter } from './test/support/reporter.mjs';

// One page at a time: keyboard focus belongs to a single page.
const launchers = {
  chromium: () => playwrightLauncher({ concurrency: 1, launchOptions: chromiumOptions() }),
  firefox: () => playwrightLauncher({ product: 'firefox', concurrency: 1, launchOptions: firefoxOptions() }),
  webkit: () =>
    findBrowser('webkit').executablePath ? webkitGtk() : playwrightLauncher({ product: 'webkit', concurrency: 1 }),
};

/** `executeServerCommand('wheel', { x, y, deltaY })` turns a real mouse wheel. */
const wheelPlugin = {
  name: 'wheel',
  async executeCommand({ command, payload, session }) {
    if (command !== 'wheel') return undefined;
    const { mouse } = session.browser.getPage(session.id);
    await mouse.move(payload.x, payload.y);
    await (mouse.wheelAt ? mouse.wheelAt(payload.x, payload.y, payload.deltaY) : mouse.wheel(0, payload.deltaY));
    return true;
  },
};

/** `executeServerCommand('refuse', pattern)` answers 404 to each request that matches, until it is called with no pattern. */
let refused;
const refusePlugin = {
  name: 'refuse',
  executeCommand({ command, payload }) {
    if (command !== 'refuse') return undefined;
    refused = payload ? new RegExp(payload) : undefined;
    return true;
  },
};
const refuse = (context, next) => (refused?.test(context.path) ? void (context.status = 404) : next());

export default {
  files: 'test/elements/**/*.test.ts',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  hostname: '127.0.0.1',
  concurrentBrowsers: 1,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 60_000 } },
  reporters: [quietReporter(), ...(process.stdout.isTTY ? [defaultReporter({ reportTestResults: false })] : [])],
  middleware: [mcp, refuse, backend],
  plugins: [
    bundlePlugin,
    esbuildPlugin({ ts: true, json: true, target: 'es2022', tsconfig: 'tsconfig.json' }),
    wheelPlugin,
    refusePlugin,
  ],
  browsers: ENGINES.map((engine) => launchers[engine]()),
};
