export function onUnauthorized(showSignIn: () => void) {
  document.querySelector('ghost-ai-sdk')!.fetch = async (...request) => {
    const response = await fetch(...request);
    if (response.status === 401) showSignIn();
    return response;
  };
}
