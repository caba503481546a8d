import '../../../elements/markdown/server.js';
import { render } from '@lit-labs/ssr';
import { collectResultSync } from '@lit-labs/ssr/lib/render-result.js';
import { html } from 'lit';
import { expect, it } from 'vitest';

const serve = (text) => collectResultSync(render(html`<ghost-markdown .text=${text}></ghost-markdown>`));

it('renders the rich syntax on a server, with its styles only where they are used', () => {
  const page = serve('|a|\n|-|\n|b|\n\n```js\nlet a\n```');
  for (const markup of ['<table', 'class="code-block"', '.code-block {']) expect(page).toContain(markup);
  expect(serve('Only **words**')).not.toContain('.code-block {');
});
