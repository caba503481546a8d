const connection = document.querySelector('ghost-langgraph');

connection.headers = () => ({ authorization: `Bearer ${sessionStorage.token}` });

// Keep the thread in the address, so that a reload finds it again.
connection.threadId = location.hash.slice(1);
connection.addEventListener('ghost-thread-id', (event) => {
  location.hash = event.detail.threadId;
});
