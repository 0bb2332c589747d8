/** The ways in which a TIFF marks voids other than by their value: masks, alpha, and blocks that it leaves out. */
import type { GeoTIFF, GeoTIFFImage } from 'geotiff';
import { blocksOf, readBand } from './tiff-blocks.js';

const MASK = 4;
const ALPHAS = [1, 2];
/** A mask follows its image or that image's overviews. A damaged chain of directories may never end. */
const MAX_IMAGES = 32;

/** Told the index of each void. */
export type MarkVoid = (index: number) => void;

export const isSameSize = (a: GeoTIFFImage, b: GeoTIFFImage): boolean =>
  a.getWidth() === b.getWidth() && a.getHeight() === b.getHeight();

export async function internalMaskOf(tiff: GeoTIFF, image: GeoTIFFImage): Promise<GeoTIFFImage | undefined> {
  let directory = image.fileDirectory;
  for (let index = 1; index < MAX_IMAGES && directory.nextIFDByteOffset; index++) {
    const other = await tiff.getImage(index);
    directory = other.fileDirectory;
    if (Number(await directory.loadValue('NewSubfileType')) === MASK && isSameSize(image, other))
      return other;
  }
  return undefined;
}

export async function alphaBandOf(image: GeoTIFFImage): Promise<number | undefined> {
  const extras = Array.from((await image.fileDirectory.loadValue('ExtraSamples')) ?? [], Number);
  const index = extras.findIndex((kind) => ALPHAS.includes(kind));
  return index < 0 ? undefined : image.getSamplesPerPixel() - extras.length + index;
}

/** Marks where a mask or an alpha band is 0, and returns how often. A band that is 0 everywhere is unused. */
export async function markHidden(image: GeoTIFFImage, band: number, mark: MarkVoid): Promise<number> {
  const isHidden = new Uint8Array(image.getWidth() * image.getHeight());
  let count = 0;
  await readBand(image, band, (samples, start) => {
    for (let i = 0; i < samples.length; i++) count += isHidden[start + i] = Number(!(samples[i] > 0));
  });
  if (count === isHidden.length) return 0;
  for (let i = 0; i < isHidden.length; i++) if (isHidden[i]) mark(i);
  return count;
}

/**
 * A block that a sparse file leaves out holds its void value, or zeros if it declares none. The library fills it
 * with zeros where that value is NaN, and in the wrong byte order where the file is big-endian.
 */
export async function markSparse(image: GeoTIFFImage, mark: MarkVoid): Promise<void> {
  if (image.getGDALNoData() === null) return;
  const { lengths } = await blocksOf(image);
  const [width, height] = [image.getWidth(), image.getHeight()];
  const [across, down] = [image.getTileWidth(), image.getTileHeight()];
  for (let top = 0, block = 0; top < height; top += down) {
    for (let left = 0; left < width; left += across) {
      if (lengths[block++] !== 0) continue;
      for (let z = top; z < Math.min(top + down, height); z++)
        for (let x = left; x < Math.min(left + across, width); x++) mark(z * width + x);
    }
  }
}
