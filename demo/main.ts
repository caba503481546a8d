import '@ghost-ui/core/connect/ai-sdk';
import '@ghost-ui/core/elements/app';

// The server finishes a run whose page has gone, so that a reload can rejoin it. So it must be told of Stop.
document.addEventListener('ghost-stop', ({ detail }) => {
  fetch(`/api/chat/${encodeURIComponent(detail.threadId!)}/stream`, { method: 'DELETE', keepalive: true }).catch(
    console.warn,
  );
});

// The markup says that the model is scripted. This corrects it when the server has a real one.
const { name } = await (await fetch('/api/model')).json();
if (name) document.querySelector('#model')!.textContent = `Replies come from ${name}.`;
