import { copyBox, copyOutline, snapped } from './copy-box.ts';
import { copySvg } from './copy-svg.ts';
import { copyText, textNode } from './copy-text.ts';
import { type Attributes, boxOf, clipped, node, paint } from './nodes.ts';

/**
 * Redraws part of a figure as a stand-alone SVG of plain shapes and text. Views mix HTML tables,
 * canvases and SVG, and `foreignObject` would open only in browsers.
 */

const margin = 12;
const skipped = `.unexported, .unseen, .cursor, .control, .buttons, :is(button, input):not(.view *),
  form, select, textarea, progress, summary`;

/** Not even an escape may stand for these in XML. */
const forbidden = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Most programs smooth an image as they stretch it, so its cells are enlarged beforehand. */
function copyCanvas(source: HTMLCanvasElement, box: DOMRect, crisp: boolean): SVGElement {
  const [width, height] = [3 * box.width, 3 * box.height];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.imageSmoothingEnabled = !crisp;
  context.drawImage(source, 0, 0, width, height);
  const image = node('image', { ...boxOf(box), preserveAspectRatio: 'none' });
  image.setAttributeNS('http://www.w3.org/1999/xlink', 'xlink:href', canvas.toDataURL());
  return image;
}

function copyElement(element: Element, upright = false): SVGElement[] {
  const style = getComputedStyle(element);
  if (element.matches(skipped) || style.display === 'none' || style.visibility === 'hidden')
    return [];
  const box = snapped(element.getBoundingClientRect());
  if (element instanceof SVGSVGElement) return [copySvg(element, box)];
  if (element instanceof HTMLCanvasElement)
    return [copyCanvas(element, box, style.imageRendering === 'pixelated')];

  if (element instanceof HTMLInputElement)
    return [...copyBox(box, style), textNode(element.value, box, style, upright)];

  const turned = upright || style.rotate !== 'none';
  const children = [...element.childNodes].flatMap((child) => {
    if (child instanceof Element) return copyElement(child, turned);
    return child instanceof Text ? copyText(child, style, turned) : [];
  });
  const clips = /hidden|clip/.test(style.overflowX) && element.scrollWidth > element.clientWidth;
  const shapes = [
    ...copyBox(box, style),
    ...(element.matches(':focus') ? [] : copyOutline(box, style)),
    ...(clips ? [clipped(box, children)] : children),
  ];
  return style.opacity === '1' ? shapes : [node('g', { opacity: style.opacity }, ...shapes)];
}

/** The nearest solid colour behind an element. */
function backdropOf(element: Element): Attributes {
  const fill = paint('fill', getComputedStyle(element).backgroundColor);
  return fill['fill-opacity'] === 1 || !element.parentElement
    ? fill
    : backdropOf(element.parentElement);
}

export function snapshot(element: Element, title: string): string {
  const own = snapped(element.getBoundingClientRect());
  // What was scrolled may now stand out to the right.
  const parts = [...element.querySelectorAll('.view, pre')];
  const right = Math.max(own.right, ...parts.map((part) => part.getBoundingClientRect().right));
  const [width, height] = [Math.round(right) - own.x + 2 * margin, own.height + 2 * margin];
  const svg = node(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}` },
    node('title', {}, title),
    node('rect', { width, height, ...backdropOf(element) }),
    node(
      'g',
      { transform: `translate(${margin - own.x} ${margin - own.y})` },
      ...copyElement(element),
    ),
  );
  return new XMLSerializer().serializeToString(svg).replace(forbidden, '\ufffd');
}
