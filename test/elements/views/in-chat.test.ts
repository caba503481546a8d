import { expect } from '@open-wc/testing';
import { mountChat } from '../support/chat.js';
import { one, textIn, until } from '../support/dom.js';
import { message, tool } from '../support/host.js';

const red = (text) => `\x1b[31m${text}\x1b[39m`;

async function openCall(call, properties = {}) {
  const { chat } = await mountChat({ messages: [message('a', 'assistant', [call])] }, properties);
  (await until(() => one(chat, '[part~=summary]'))).click();
  return chat;
}

describe('a command in a chat', () => {
  it('whose result is JSON text shows its output and its exit code', async () => {
    const output = JSON.stringify({ stdout: `${red('FAIL')} a.test.ts\n`, stderr: '', exitCode: 1 });
    const chat = await openCall(tool('bash', 'output', { input: { command: 'npm test' }, output }));
    await until(() => textIn(chat).includes('FAIL a.test.ts'));
    expect(one(chat, 'ghost-terminal').exitCode).to.equal(1);
    expect(textIn(one(chat, '.outcome.failed:not(.unseen)'))).to.equal('Exit code 1');
  });

  it('that prints JSON shows that as it is', async () => {
    const output = '{"output":"dist"}';
    const chat = await openCall(tool('bash', 'output', { input: { command: 'cat a.json' }, output }));
    await until(() => textIn(chat).includes(output));
  });

  it('has no escape code in the label that the page gives it', async () => {
    const toolViews = { check: { label: ({ output }) => `Checked: ${output}` } };
    const chat = await openCall(tool('check', 'output', { output: red('2 failed') }), { toolViews });
    await until(() => textIn(one(chat, '.name')) === 'Checked: 2 failed');
  });
});
