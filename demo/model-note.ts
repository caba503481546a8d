// The markup says that the model is scripted. This corrects it when the server has a real one.
export const model: Promise<{ name?: string }> = fetch('/api/model').then((response) => response.json());

void model.then(({ name }) => {
  if (name) document.querySelector('#model')!.textContent = `Replies come from ${name}.`;
});
