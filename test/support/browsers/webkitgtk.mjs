import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const START_ATTEMPTS = 4;
const START_TIMEOUT = 25_000;

const KEYS = {
  F2: '\uE032',
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Escape: '\uE00C',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  Delete: '\uE017',
  Space: ' ',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
};

/** A test-runner launcher for WebKitGTK, over WebDriver. It starts Xvfb when there is no display. */
export function webkitGtk() {
  const env = { ...process.env };
  let xvfb, driver, base, active, starting;
  const call = async (path, body, method = 'POST', signal = undefined) => {
    const res = await fetch(base + path, { method, signal, body: body && JSON.stringify(body) });
    const { value } = await res.json();
    if (!res.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const start = async () => {
    if (!env.DISPLAY) {
      xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24'], {
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      await once(xvfb, 'spawn');
      // Xvfb has no GPU, and to emulate one costs more than all the rest that the browser does.
      Object.assign(env, { WEBKIT_DISABLE_COMPOSITING_MODE: '1', WEBKIT_DISABLE_DMABUF_RENDERER: '1' });
      env.DISPLAY = ':' + String(await once(xvfb.stdout, 'data')).trim();
    }
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    driver = spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore', detached: true });
    await once(driver, 'spawn');
    base = `http://127.0.0.1:${port}`;
    for (let i = 0; i < 100 && !(await call('/status', undefined, 'GET').catch(() => 0)); i++) await sleep(100);
  };
  /** Each test file has a browser of its own, because WebKit keeps modules in memory and would not ask the server for them again. */
  const openBrowser = async (url) => {
    const signal = AbortSignal.timeout(START_TIMEOUT);
    base += '/session/' + (await call('/session', { capabilities: {} }, 'POST', signal)).sessionId;
    await call('/url', { url }, 'POST', signal);
  };
  /** The driver leads a process group, which its browser is in. */
  const stopDriver = () => {
    if (driver?.exitCode === null && !driver.signalCode) process.kill(-driver.pid, 'SIGKILL');
    driver = starting = undefined;
  };
  const closeBrowser = async () => {
    await call('', undefined, 'DELETE', AbortSignal.timeout(START_TIMEOUT)).catch(() => {});
    base = base?.replace(/\/session\/.*/, '');
  };
  const keys = (actions) => call('/actions', { actions: [{ type: 'key', id: 'k', actions }] });
  const mouse = (...actions) =>
    call('/actions', { actions: [{ type: 'pointer', id: 'm', parameters: { pointerType: 'mouse' }, actions }] });
  const key = (type) => (k) => ({ type, value: KEYS[k] ?? k });
  const down = key('keyDown'),
    up = key('keyUp');
  const move = (x, y) => ({ type: 'pointerMove', x, y, duration: 0 });
  const button = (type, o) => ({ type, button: { middle: 1, right: 2 }[o?.button] ?? 0 });
  const page = {
    keyboard: {
      type: (text) => keys([...text].flatMap((k) => [down(k), up(k)])),
      press: (chord) => keys([...chord.split('+').map(down), ...chord.split('+').reverse().map(up)]),
      down: (k) => keys([down(k)]),
      up: (k) => keys([up(k)]),
    },
    mouse: {
      move: (x, y) => mouse(move(x, y)),
      click: (x, y, o) => mouse(move(x, y), button('pointerDown', o), button('pointerUp', o)),
      down: (o) => mouse(button('pointerDown', o)),
      up: (o) => mouse(button('pointerUp', o)),
      wheelAt: (x, y, deltaY) =>
        call('/actions', {
          actions: [{ type: 'wheel', id: 'w', actions: [{ type: 'scroll', x, y, deltaX: 0, deltaY }] }],
        }),
    },
  };
  return {
    name: 'WebKitGTK',
    concurrency: 1,
    type: 'playwright', // sendKeys and sendMouse then call getPage()
    getPage: () => page,
    isActive: (id) => id === active,
    getBrowserUrl: () => call('/url', undefined, 'GET'),
    async startSession(id, url) {
      active = id;
      // Now and then a browser does not come up, and its driver then answers nothing.
      for (let attempt = 1; ; attempt++) {
        try {
          await (starting ??= start());
          return await openBrowser(url);
        } catch (error) {
          stopDriver();
          if (attempt === START_ATTEMPTS) throw error;
        }
      }
    },
    async stopSession() {
      await closeBrowser();
      active = undefined;
      return {};
    },
    async stop() {
      await closeBrowser();
      stopDriver();
      xvfb?.kill();
    },
  };
}
