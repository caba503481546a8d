import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import * as playwright from 'playwright';

export const ENGINES = (process.env.BROWSERS ?? 'chromium,firefox,webkit').split(',');

export const onPath = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

const SYSTEM = {
  chromium: () => onPath('chromium', 'chromium-browser', 'google-chrome'),
  firefox: () => onPath('firefox-esr'),
  webkit: () => (process.env.DISPLAY || onPath('Xvfb')) && onPath('WebKitWebDriver'),
};

/** Where an engine is: `{}` for Playwright's own build, `{ executablePath }` for the system's, or nothing. */
export function findBrowser(engine) {
  if (!SYSTEM[engine]) throw new Error(`Unknown engine "${engine}" in BROWSERS. Choose from ${Object.keys(SYSTEM)}.`);
  if (existsSync(playwright[engine].executablePath())) return {};
  const executablePath = SYSTEM[engine]();
  return executablePath ? { executablePath } : undefined;
}

/** Playwright's launch options for Chromium. Only loopback names resolve. */
export const chromiumOptions = () => ({
  ...findBrowser('chromium'),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--use-fake-device-for-media-stream',
    '--use-fake-ui-for-media-stream',
    '--js-flags=--expose-gc',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  ],
});

/** Playwright's launch options for Firefox. */
export function firefoxOptions() {
  const { executablePath } = findBrowser('firefox');
  if (!executablePath) return {};
  return {
    channel: 'moz-firefox',
    executablePath,
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    firefoxUserPrefs: {
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
      'network.captive-portal-service.enabled': false,
      'dom.push.connection.enabled': false,
      'network.dns.disabled': true,
    },
  };
}
