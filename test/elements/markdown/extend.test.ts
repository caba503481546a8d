import { expect } from '@open-wc/testing';
import { all, outline, set, show, stream } from './support.js';

describe('a token that only extends the last block', () => {
  it('is dropped when the words before it are replaced', async () => {
    const element = await show('');
    stream(element, 'Some words', [4]);
    await set(element, { text: 'Other words here' });
    expect(outline(element)).to.equal('<p>Other words here</p>');
  });

  it('never takes the colours from code that has them', async () => {
    const code = `\`\`\`js\n${'const answer = compute(1, 2, 3) + compute(4, 5, 6) + compute(7, 8, 9);\n'.repeat(200)}`;
    const element = await show(code.slice(0, 100), { streaming: true });
    stream(element, code, [37], (arrived) => {
      expect(all(element, '.keyword')).to.have.length(arrived.match(/const/g).length);
    });
  });
});
