/** SVG text neither wraps nor shortens itself, so pictures measure their words. */

const graphemes = new Intl.Segmenter();
const measured = new Map<string, TextMetrics>();
let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** At a size of 100 pixels, in the figures' sans-serif face, which is the reader's own. */
function metricsOf(text: string, weight = 400): TextMetrics {
  const key = `${weight} ${text}`;
  let metrics = measured.get(key);
  if (!metrics) {
    ruler ??= new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    ruler.font = `${weight} 100px system-ui, -apple-system, "Segoe UI", "Noto Sans", sans-serif`;
    metrics = ruler.measureText(text);
    if (measured.size > 2000) measured.clear();
    measured.set(key, metrics);
  }
  return metrics;
}

/** In pixels. */
export const textWidth = (text: string, size: number, weight?: number): number =>
  (metricsOf(text, weight).width * size) / 100;

/** How far a line of text reaches above and below its baseline. */
export function textReach(size: number): { above: number; below: number } {
  const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = metricsOf('');
  return { above: Math.ceil((above * size) / 100), below: Math.ceil((below * size) / 100) };
}

/** The text, or as much of it as fits with an ellipsis. */
export function shortened(text: string, size: number, room: number): string {
  if (textWidth(text, size) <= room) return text;
  let kept = '';
  for (const { segment } of graphemes.segment(text)) {
    if (kept && textWidth(`${kept}${segment}…`, size) > room) break;
    kept += segment;
  }
  return `${kept}…`;
}
