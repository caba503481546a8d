const chat = document.querySelector('ghost-chat')!;

chat.feedback = true;
chat.addEventListener('ghost-feedback', ({ detail }) => {
  const headers = { 'content-type': 'application/json' };
  fetch('/api/feedback', { method: 'POST', headers, body: JSON.stringify(detail) }).catch(console.error);
});
