import { defaultReporter } from '@web/test-runner';
import { playwrightLauncher } from '@web/test-runner-playwright';
import { bundles } from './test/support/bundles.mjs';
import { backend } from './test/support/backend.mjs';
import { commandsPlugin } from './test/support/commands.mjs';
import { mcp } from './test/support/mcp/middleware.mjs';
import { chromiumOptions, ENGINES, findBrowser, firefoxOptions } from './test/support/browsers/find.mjs';
import { webkitGtk } from './test/support/browsers/webkitgtk.mjs';
import { quietReporter } from './test/support/reporter.mjs';

// Engines run side by side, with one page at a time each: keyboard focus belongs to a single page.
const launchers = {
  chromium: () => playwrightLauncher({ concurrency: 1, launchOptions: chromiumOptions() }),
  firefox: () => playwrightLauncher({ product: 'firefox', concurrency: 1, launchOptions: firefoxOptions() }),
  webkit: () =>
    findBrowser('webkit').executablePath ? webkitGtk() : playwrightLauncher({ product: 'webkit', concurrency: 1 }),
};

export default {
  files: 'test/elements/**/*.test.ts',
  hostname: '127.0.0.1',
  concurrentBrowsers: ENGINES.length,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 1_800_000,
  testFramework: { config: { timeout: 60_000 } },
  reporters: [quietReporter(), ...(process.stdout.isTTY ? [defaultReporter({ reportTestResults: false })] : [])],
  middleware: [mcp, backend, bundles],
  plugins: [commandsPlugin],
  browsers: ENGINES.map((engine) => launchers[engine]()),
};
