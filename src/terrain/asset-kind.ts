import { CUTTING, HEIGHTS, PAINT } from './height-asset.js';

export type AssetKind = 'heights' | 'paint' | 'a piece of ground' | 'a model' | 'a picture';

const SIGNATURES: readonly [start: string, AssetKind][] = [
  [String.fromCharCode(HEIGHTS), 'heights'],
  [String.fromCharCode(PAINT), 'paint'],
  [String.fromCharCode(CUTTING), 'a piece of ground'],
  ['glTF', 'a model'],
  ['\x89PNG', 'a picture'],
  ['\xff\xd8\xff', 'a picture'],
  ['RIFF', 'a picture'],
];

/** What an asset's first bytes say that it holds. The rest is checked where it is decoded. */
export function kindOfAsset(bytes: Uint8Array): AssetKind | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  return SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
}
