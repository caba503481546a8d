// What an element test can ask of its browser with `executeServerCommand(name, payload)`, beside keys and clicks.

const COMMANDS = {
  /** Turns a real mouse wheel. */
  async wheel({ mouse }, { x, y, deltaY }) {
    await mouse.move(x, y);
    await (mouse.wheelAt ? mouse.wheelAt(x, y, deltaY) : mouse.wheel(0, deltaY));
    return true;
  },

  /** What the page holds after a garbage collection: DOM nodes, event listeners and bytes of heap. Only Chromium tells. */
  async memory(page) {
    const devtools = await page.context().newCDPSession(page);
    // What one collection frees in the DOM can hold on to script objects until the next.
    for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
    const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
    const { usedSize } = await devtools.send('Runtime.getHeapUsage');
    await devtools.detach();
    return { nodes, listeners: jsEventListeners, heap: usedSize };
  },
};

export const commandsPlugin = {
  name: 'commands',
  executeCommand: ({ command, payload, session }) => COMMANDS[command]?.(session.browser.getPage(session.id), payload),
};
