document.querySelector('ghost-ai-sdk')!.options = { availability: { edit: false, retry: false } };
