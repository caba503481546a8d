/** How many pixels of the window one pixel of `element` takes. A transform, as on a dialog that is opening, changes it. */
function scaleOf(element: Element): number {
  const scale = element.getBoundingClientRect().width / parseFloat(getComputedStyle(element).width);
  return Math.abs(scale - 1) > 0.002 ? scale : 1;
}

/** How far a point of `element`, from its top (0) to its bottom (1), is below the top of `content`, in the content's own pixels. */
export function offsetWithin(content: Element, element: Element, fraction = 0): number {
  const { top, height } = element.getBoundingClientRect();
  return (top + fraction * height - content.getBoundingClientRect().top) / scaleOf(content);
}
