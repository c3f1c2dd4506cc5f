import { fromRows, type Matrix } from '../../core/matrix.ts';
import { indices } from '../../views/matrix/spec.ts';

/** The picture that is cut into patches: a drawn scene, or the reader's own. It never leaves the page. */

export const pixels = 448;
/** The scene is laid out, and any picture read, on a lattice of this many squares a side. */
const points = 16;

export interface Photo {
  canvas: HTMLCanvasElement;
  /** The red, green and blue of each square, from 0 to 1, row by row. */
  colours: number[][];
}

const square = pixels / points;

function meanColour({ data }: ImageData): number[] {
  const sums = [0, 0, 0, 0];
  for (const [i, level] of data.entries()) sums[i % 4] = (sums[i % 4] ?? 0) + level;
  return sums.slice(0, 3).map((sum) => sum / (data.length / 4) / 255);
}

/** @param reach the side of the part of each square, about its middle, that gives it its colour */
function painted(reach: number, paint: (pen: CanvasRenderingContext2D) => void): Photo {
  const canvas = Object.assign(document.createElement('canvas'), { width: pixels, height: pixels });
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.scale(square, square);
  pen.fillStyle = '#c4e2f4';
  pen.fillRect(0, 0, points, points);
  paint(pen);
  const corner = (place: number): number => (place + 0.5) * square - Math.floor(reach / 2);
  const colours = indices(points ** 2).map((i) =>
    meanColour(pen.getImageData(corner(i % points), corner(Math.floor(i / points)), reach, reach)),
  );
  return { canvas, colours };
}

const disc = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const box = (left: number, top: number, right: number, bottom: number): string =>
  `M${left} ${top}H${right}V${bottom}H${left}z`;

/** repeat.py paints the same shapes. */
const scene = [
  ['#f6c445', disc(13, 3, 1.9)],
  ['#8fc07a', disc(14, 22, 12.2)],
  ['#5c9e5a', disc(4, 28, 16.2)],
  ['#f7efe0', box(3, 8, 9, 13)],
  ['#c4553b', 'M6 4.2L9.8 8H2.2z'],
  ['#3f6f9f', box(4, 9, 6, 11)],
  ['#7a5138', box(7, 10, 8, 13) + box(12, 10, 13, 14)],
  ['#2f7350', disc(12.5, 9, 1.95)],
] as const;

let drawn: Photo | undefined;

/** Its shapes are flat and larger than a square. Reading their middles keeps a browser's soft edges out of the numbers. */
export function drawnPhoto(): Photo {
  drawn ??= painted(1, (pen) => {
    for (const [colour, outline] of scene) {
      pen.fillStyle = colour;
      pen.fill(new Path2D(outline));
    }
  });
  return drawn;
}

/** The largest square from the middle of an image file. */
export async function readPhoto(file: Blob): Promise<Photo> {
  const image = await createImageBitmap(file);
  const side = Math.min(image.width, image.height);
  const [left, top] = [(image.width - side) / 2, (image.height - side) / 2];
  const photo = painted(square, (pen) => {
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(image, left, top, side, side, 0, 0, points, points);
  });
  image.close();
  return photo;
}

/** One row for each patch: the colours of its squares. */
export function patchColours({ colours }: Photo, side: number): Matrix {
  const across = points / side;
  const patchAt = (row: number, column: number): number[] =>
    indices(across ** 2).flatMap((i) => {
      const [y, x] = [row * across + Math.floor(i / across), column * across + (i % across)];
      return colours[y * points + x] ?? [];
    });
  return fromRows(indices(side).flatMap((row) => indices(side).map((col) => patchAt(row, col))));
}
