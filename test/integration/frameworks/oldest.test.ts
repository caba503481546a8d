import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { peerDependencies } from '../../../package.json';
import { sveltePlugin } from '../../support/svelte-plugin.mjs';
import { install, run, write } from '../package/install.js';
import { serveExample } from './apps.js';
import { shows } from './drive.js';
import { page, scratch, tarball } from './setup.js';

/** The packages at the first version that the range of `peer` allows. */
function oldest(peer: string, ...others: string[]): string[] {
  const [major, minor = 0, patch = 0] = /[\d.]+/.exec(peerDependencies[peer])![0].split('.');
  return [peer, ...others].map((name) => `${name}@${major}.${minor}.${patch}`);
}

/** A Vite plugin that finishes compiling Angular libraries, as the Angular CLI does, with the linker that is installed in `folder`. */
async function angularLinker(folder: string) {
  const require = createRequire(`${folder}/`);
  const { default: linker } = await import(require.resolve('@angular/compiler-cli/linker/babel'));
  const options = { plugins: [linker], configFile: false, compact: false };
  return {
    name: 'angular-linker',
    transform: (code, filename) =>
      code.includes('ɵɵngDeclare') ? require('@babel/core').transformSync(code, { ...options, filename }).code : null,
  };
}

const angular = ['common', 'compiler', 'compiler-cli', 'platform-browser', 'platform-server', 'animations'].map(
  (name) => `@angular/${name}`,
);
const FRAMEWORKS = {
  vue: {
    packages: [...oldest('vue'), '@vitejs/plugin-vue@6.1.2'],
    main: `import { createApp } from 'vue';
      import Harness from './Harness.vue';
      createApp(Harness).mount('app-root');`,
    async prepare(folder) {
      const { default: vue } = await import(createRequire(`${folder}/`).resolve('@vitejs/plugin-vue'));
      return vue({ template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith('ghost-') } } });
    },
  },
  svelte: {
    packages: oldest('svelte'),
    main: `import { mount } from 'svelte';
      import Harness from './Harness.svelte';
      mount(Harness, { target: document.body });`,
    prepare: (folder) => sveltePlugin(createRequire(`${folder}/`)('svelte/compiler')),
  },
  react: {
    packages: oldest('react', 'react-dom'),
    main: `import { createElement } from 'react';
      import { createRoot } from 'react-dom/client';
      import { LongThread } from './LongThread';
      createRoot(document.querySelector('app-root')).render(createElement(LongThread));`,
    /** React warns through `console.error`. */
    async prepare(folder) {
      write(folder, {
        'render.js': `import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
          import { ChatRuntimeProvider } from '@ghost-ui/core/chat-runtime-react';
          import { Chat } from '@ghost-ui/core/components/chat';
          import React from 'react';
          import server from 'react-dom/server';
          console.error = console.log;
          const store = createLocalRuntime(async function* () {});
          console.log(server.renderToString(React.createElement(ChatRuntimeProvider, { store }, React.createElement(Chat))));`,
      });
      const output = await run(folder, process.execPath, 'render.js');
      expect(output.trim()).toBe('<ghost-provider><ghost-chat></ghost-chat></ghost-provider>');
    },
  },
  angular: {
    packages: [...oldest('@angular/core', ...angular), 'typescript@5.6.3'],
    main: `import { provideExperimentalZonelessChangeDetection as zoneless } from '@angular/core';
      import { bootstrapApplication } from '@angular/platform-browser';
      import { LongThread } from './out/long-thread.js';
      bootstrapApplication(LongThread, { providers: [zoneless()] });`,
    async prepare(folder) {
      const compilerOptions = { target: 'ES2022', module: 'preserve', strict: true, skipLibCheck: true, outDir: 'out' };
      const config = {
        compilerOptions,
        angularCompilerOptions: { strictTemplates: true },
        files: ['long-thread.ts', 'inputs.ts'],
      };
      write(folder, {
        'emit.json': JSON.stringify(config),
        'server.js': `import { provideExperimentalZonelessChangeDetection as zoneless } from '@angular/core';
          import { bootstrapApplication } from '@angular/platform-browser';
          import { provideServerRendering, renderApplication } from '@angular/platform-server';
          import { Inputs } from './out/inputs.js';
          console.error = console.log;
          const bootstrap = () => bootstrapApplication(Inputs, { providers: [zoneless(), provideServerRendering()] });
          console.log(await renderApplication(bootstrap, { document: '<app-root></app-root>' }));`,
      });
      await run(folder, 'npx', 'ngc', '-p', 'emit.json');
      const linker = await angularLinker(folder);
      const forServer = {
        ssr: { noExternal: [/^@angular/, /^@ghost-ui/] },
        build: { ssr: 'server.js', outDir: 'ssr' },
      };
      await build({ root: folder, configFile: false, logLevel: 'silent', plugins: [linker], ...forServer });
      const output = await run(folder, process.execPath, 'ssr/server.js');
      expect(output).toContain('<ghost-button disabled="" label="Plain"');
      expect(output).not.toMatch(/error/i);
      return linker;
    },
  },
};

test.for(Object.entries(FRAMEWORKS))(
  'the oldest supported %s streams, and keeps a component',
  async ([name, { packages, main, prepare }]) => {
    const folder = await install(join(scratch, name), '--ignore-scripts', tarball, ...packages);
    for (const source of ['shared', name]) cpSync(join(import.meta.dirname, source), folder, { recursive: true });
    write(folder, {
      'main.js': `import '@ghost-ui/core';\n${main}`,
      'index.html':
        '<!doctype html><link rel="icon" href="data:,"><app-root></app-root><script type="module" src="/main.js"></script>',
    });
    await build({ root: folder, configFile: false, logLevel: 'silent', plugins: [await prepare(folder)] });
    const server = await serveExample(folder);
    onTestFinished(() => server.close());

    await page.goto(server.url);
    await page.getByRole('button', { name: 'Counter a: 0' }).click();
    let text = 'Streaming';
    for (const token of [' on', ' and', ' on']) {
      await page.evaluate((token) => window.harness.change((reply) => (reply.parts.at(-1).text += token)), token);
      await shows(page, (text += token));
    }
    await page.evaluate(() => window.harness.change((reply) => (reply.parts[0].data.label = 'b')));
    await page.getByText('Counter b: 1').waitFor();
  },
);
