document.querySelector('ghost-ai-sdk')!.options = { body: () => ({ page: location.pathname }) };
