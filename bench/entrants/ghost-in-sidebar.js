// <ghost-thread-list> with a thread for each message of the scene, and the last one selected. It only opens.
import '@ghost-ui/core';

export function mount(container, history) {
  const threads = history.map(({ id, text }) => ({ id, title: text.slice(-24) }));
  container.append(
    Object.assign(document.createElement('ghost-thread-list'), { threads, selected: threads.at(-1).id }),
  );
}
