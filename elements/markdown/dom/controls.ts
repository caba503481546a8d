/** Acts on a click on an image's placeholder, a footnote's mark or its way back. `revealImage` must draw at once. */
export function handleControlClick(event: MouseEvent, revealImage: (url: string) => void): void {
  const container = event.currentTarget as Element;
  const control = (event.target as Element).closest('button.placeholder, a.mark[href], a.back');
  if (!control || !container.contains(control)) return;
  const parent = control.parentElement!;
  if (control instanceof HTMLButtonElement) {
    const url = control.value;
    revealImage(url);
    // The button is gone, and the keyboard should go on from where it was.
    [...parent.querySelectorAll('img')].find(({ src }) => src === url)?.focus({ preventScroll: true });
    return;
  }
  // The page's own fragment navigation cannot see into a shadow root.
  event.preventDefault();
  const selector = control.matches('.back') ? `.mark[href="#${parent.id}"]` : control.getAttribute('href')!;
  container.querySelector<HTMLElement>(selector)?.focus();
}
