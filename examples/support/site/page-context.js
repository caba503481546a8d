document.querySelector('ghost-ai-sdk').options = {
  body: () => ({ page: { path: location.pathname, title: document.title } }),
};
