const chat = document.querySelector('ghost-chat')!;

chat.feedback = true;
chat.addEventListener('ghost-feedback', ({ detail }) => {
  fetch('/api/feedback', { method: 'POST', body: JSON.stringify(detail) }).catch(console.error);
});
