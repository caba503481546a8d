import './base.css';

// The plain scroller for entrants that only render markdown. Returns the element to render into.
export function scroller(container) {
  container.innerHTML = '<div class="scroller"><div></div></div>';
  const viewport = container.firstChild,
    content = viewport.firstChild;
  new ResizeObserver(() => (viewport.scrollTop = viewport.scrollHeight)).observe(content);
  return content;
}

export const addRow = (parent, className) =>
  parent.appendChild(Object.assign(document.createElement('div'), { className }));
