/** geotiff.js undoes a predictor as if every file were little-endian, which silently garbles big-endian ones. */
import { getDecoder, type GeoTIFFImage, type Pool } from 'geotiff';

const HORIZONTAL = 2;

function swapBytes(buffer: ArrayBufferLike, sampleBytes: number): ArrayBufferLike {
  const bytes = new Uint8Array(buffer);
  for (let at = 0; at < bytes.length; at += sampleBytes) {
    for (let low = at, high = at + sampleBytes - 1; low < high; low++, high--) {
      [bytes[low], bytes[high]] = [bytes[high], bytes[low]];
    }
  }
  return buffer;
}

/** Where needed, a stand-in for the library's pool that shows its predictor little-endian samples. */
export function decoderOf(image: GeoTIFFImage): Pool | undefined {
  const sampleBytes = image.getBitsPerSample() / 8;
  if (image.littleEndian || sampleBytes <= 1) return undefined;
  const bindParameters: Pool['bindParameters'] = (compression, parameters) => ({
    async decode(buffer) {
      const inflated = await (await getDecoder(compression, { ...parameters, predictor: 1 })).decode(buffer);
      if (parameters.predictor === 1) return inflated;
      const differences = parameters.predictor === HORIZONTAL ? swapBytes(inflated, sampleBytes) : inflated;
      return swapBytes(await (await getDecoder(1, parameters)).decode(differences), sampleBytes);
    },
  });
  return { bindParameters } as Pool;
}
