// Default streaming. `partialRender` stays off: it splits at every blank line, also inside a code fence.
import 'deep-chat';

let chat, signals, asked;
export const mount = (container, history) =>
  new Promise((onComponentRender) => {
    chat = Object.assign(document.createElement('deep-chat'), {
      history: history.map(({ role, text }) => ({ role: role === 'user' ? 'user' : 'ai', text })),
      messageStyles: { default: { ai: { bubble: { maxWidth: '100%', width: '100%' } } } },
      connect: { stream: true, handler: (_, given) => asked(given) },
      onComponentRender,
    });
    chat.style.cssText = 'width: 800px; height: 700px; border: 0; font: inherit; font-family: sans-serif';
    container.append(chat);
  });
export async function begin(text) {
  signals = await new Promise((resolve) => {
    asked = resolve;
    chat.submitUserMessage({ text });
  });
  signals.onOpen();
}
export const push = (text) => signals.onResponse({ text });
export const end = () => signals.onClose();
