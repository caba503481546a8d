import type { PartRenderers } from '@ghost-ui/core';

export const renderers: PartRenderers = {
  // Until there is a result, `undefined` leaves the call, and its approval, to the default view.
  'tool:get_weather': ({ part }) => {
    if (part.state !== 'output') return undefined;
    const card = document.createElement('output');
    card.textContent = `${(part.output as { celsius: number }).celsius} °C`;
    return card;
  },
  // A view with state is mounted once, and then updated.
  'data:progress': {
    mount: (container, { part }) => container.append(Object.assign(document.createElement('progress'), part.data)),
    update: (container, { part }) => Object.assign(container.firstChild!, part.data),
  },
  reasoning: null,
};
