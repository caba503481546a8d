/** The side of a preview in pixels: twice the size that it is shown at. */
const SIDE = 112;

/** Pictures are decoded one at a time, because a photograph takes tens of megabytes while it is. */
let queue: Promise<unknown> = Promise.resolve();

async function draw(file: File): Promise<HTMLCanvasElement> {
  const picture = await createImageBitmap(file);
  const { width, height } = picture;
  const crop = Math.min(width, height);
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const context = canvas.getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, (width - crop) / 2, (height - crop) / 2, crop, crop, 0, 0, SIDE, SIDE);
  picture.close();
  return canvas;
}

/**
 * A square preview, or `undefined` if the browser cannot decode the file. Unlike an object URL, a canvas
 * needs no `img-src blob:` in the page's policy, and there is nothing to revoke.
 */
export function previewOf(file: File): Promise<HTMLCanvasElement | undefined> {
  return (queue = queue.then(() => draw(file)).catch(() => undefined));
}
