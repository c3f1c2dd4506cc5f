const scale = 2;
const shapes =
  ':is(rect, path, circle, ellipse, line, polygon, polyline, text, image):not(clipPath *, defs *)';

async function decoded(source: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: source });
  await image.decode();
  return image;
}

/**
 * A snapshot as a PNG at twice the size, for print and slides. WebKit reports an SVG as loaded
 * before the images inside it are, and would draw them blank. So each image is drawn by itself,
 * between the shapes under it and those over it.
 */
export async function rasterise(svg: string): Promise<Blob> {
  const root = new DOMParser()
    .parseFromString(svg, 'image/svg+xml')
    .querySelector('svg') as SVGSVGElement;
  const [width, height] = [root.width.baseVal.value, root.height.baseVal.value];
  const shift = root.querySelector('g')?.transform.baseVal.getItem(0).matrix;
  const canvas = new OffscreenCanvas(scale * width, scale * height);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.scale(scale, scale);

  const all = [...root.querySelectorAll<SVGElement>(shapes)];
  for (const shape of all) shape.setAttribute('display', 'none');
  let layer: SVGElement[] = [];
  const drawLayer = async (): Promise<void> => {
    if (!layer.length) return;
    for (const shape of layer) shape.removeAttribute('display');
    const source = encodeURIComponent(new XMLSerializer().serializeToString(root));
    pen.drawImage(await decoded(`data:image/svg+xml,${source}`), 0, 0, width, height);
    for (const shape of layer) shape.remove();
    layer = [];
  };
  for (const shape of all) {
    if (shape instanceof SVGImageElement) {
      await drawLayer();
      const [x = 0, y = 0, across = 0, down = 0] = ['x', 'y', 'width', 'height'].map((name) =>
        Number(shape.getAttribute(name)),
      );
      pen.drawImage(
        await decoded(shape.href.baseVal),
        x + (shift?.e ?? 0),
        y + (shift?.f ?? 0),
        across,
        down,
      );
      shape.remove();
    } else layer.push(shape);
  }
  await drawLayer();
  return canvas.convertToBlob();
}
