/** A clip as text for the clipboard, and how it is fitted to the world that it is pasted into. See docs/format.md. */
import { createDecoder, readVarString, readVarUint8Array } from 'lib0/decoding';
import { encode, writeVarString, writeVarUint8Array } from 'lib0/encoding';
import { fromBase64, toBase64 } from '../../base/base64.js';
import { at, InputError } from '../../base/input-error.js';
import { type Asset, assetHash } from '../../doc/assets.js';
import { layersOf } from '../../doc/kinds/layers.js';
import type { EditLog } from '../../doc/log/log.js';
import { objectBatch } from '../../objects/batch.js';
import { arrange } from '../../objects/scenery.js';
import { parseArea } from '../../terrain/area/index.js';
import { kindOfAsset } from '../../terrain/asset-kind.js';
import { type Cutting, decodeCutting, encodeCutting } from '../../terrain/clip/cutting.js';
import { checkCuttingSize, resampled } from '../../terrain/clip/take.js';
import { MATERIALS } from '../../terrain/paint/layers.js';
import { quantise } from '../../terrain/parameters/index.js';
import type { EditJson } from '../../terrain/tool.js';
import { placingsOf } from './carried.js';
import { type Clip, clipObjectOf, type ClipThing } from './clip.js';
import { CLIP_TEXT_MARK, checkClipTextLength } from './protocol.js';
import { texturesOfGround, texturesToPaste } from './textures.js';

const VERSION = 1;
const CHECKSUM_DIGITS = 16;

/** What the text holds as JSON. The cuttings and then the assets follow it as bytes. */
interface Header extends Pick<Clip, 'cell' | 'corner' | 'pivot' | 'area' | 'things' | 'curves'> {
  readonly objects: readonly EditJson[];
  /** What the layers were called. */
  readonly layers: readonly string[];
  readonly textures: readonly EditJson[];
  /** How many models and pictures follow. */
  readonly assets: number;
}

/** `known` has the pictures that may go along, by their hashes. */
export function clipToText(
  clip: Clip,
  log: EditLog,
  models: readonly Uint8Array[],
  known: ReadonlyMap<string, Uint8Array>,
): string {
  const { edits: textures, pictures } = texturesOfGround(clip.ground, log, known);
  const assets = [...models, ...pictures];
  const { cell, corner, pivot, area } = clip;
  const nameless = ({ edit, details }: ClipThing) => ({ edit, details });
  const header: Header = {
    ...{ cell, corner, pivot, area, things: clip.things.map(nameless), curves: clip.curves.map(nameless) },
    objects: placingsOf(clip.objects.map((object, index) => ({ ...object, id: String(index) }))),
    layers: layersOf(log).map(({ name }) => name),
    textures,
    assets: assets.length,
  };
  const bytes = encode((encoder) => {
    writeVarString(encoder, JSON.stringify(header));
    for (const cutting of [clip.ground, clip.under, clip.over])
      writeVarUint8Array(encoder, cutting ? encodeCutting(cutting) : new Uint8Array());
    for (const asset of assets) writeVarUint8Array(encoder, asset);
  });
  checkClipTextLength((4 * bytes.length) / 3 + 64);
  return `${CLIP_TEXT_MARK}${VERSION}:${assetHash(bytes).slice(0, CHECKSUM_DIGITS)}:${toBase64(bytes)}`;
}

/** For each of a clip's layers, the layer here that has its name, or else the one in the same place. */
function matchedLayers(names: readonly string[], log: EditLog): number[] {
  const own = layersOf(log).map(({ name }) => name.toLowerCase());
  return MATERIALS.map((_, layer) => {
    const name = names[layer].toLowerCase();
    return own[layer] !== name && own.includes(name) ? own.indexOf(name) : layer;
  });
}

function repainted(cutting: Cutting, layers: readonly number[]): Cutting {
  const { paint } = cutting;
  const sumOf = (layer: number) =>
    paint!
      .filter((_, from) => layers[from] === layer)
      .reduce(
        (a, b) => (a && b ? a.map((value, index) => Math.min(255, value + b[index])) : (a ?? b)),
        undefined,
      );
  return { ...cutting, paint: paint?.map((_, layer) => sumOf(layer)) };
}

/** The clip on a grid of another cell size. It keeps its size in metres. */
function onGrid(clip: Clip, cell: number): Clip {
  if (cell === clip.cell) return clip;
  const { corner, pivot, ground } = clip;
  const step = cell / clip.cell;
  const [minX, minZ] = [corner.x, corner.z].map((cells) => Math.floor(cells / step));
  const [maxX, maxZ] = [corner.x + ground.columns, corner.z + ground.rows].map((end) =>
    Math.ceil((end - 1) / step),
  );
  at('In this world', () => checkCuttingSize({ minX, minZ, maxX, maxZ }, cell));
  const size = { columns: maxX - minX + 1, rows: maxZ - minZ + 1 };
  const grid = { x: minX * step - corner.x, z: minZ * step - corner.z, step, ...size };
  return {
    ...clip,
    cell,
    corner: { x: minX, z: minZ },
    pivot: { x: quantise(pivot.x / step, 32), z: quantise(pivot.z / step, 32) },
    ground: resampled(ground, grid),
    under: clip.under && resampled(clip.under, grid),
    over: clip.over && resampled(clip.over, grid),
  };
}

export interface Pasted {
  readonly clip: Clip;
  /** The edits that give this world's layers the clip's textures. */
  readonly textures: readonly EditJson[];
  /** Its models, and the pictures of those textures. */
  readonly assets: readonly Asset[];
  /** A sentence for each layer that this world lacks, or that looks different here. */
  readonly notes: readonly string[];
}

/** Throws anything at all for bytes that are no clip. */
function decodeClip(bytes: Uint8Array, log: EditLog): Pasted {
  const decoder = createDecoder(bytes);
  const header = JSON.parse(readVarString(decoder)) as Header;
  const { cell, corner, pivot, area } = header;
  const layers = matchedLayers(header.layers, log);
  const [ground, under, over] = [0, 1, 2]
    .map(() => readVarUint8Array(decoder))
    .map((bytes) => (bytes.length > 0 ? decodeCutting(bytes) : undefined));
  const [models, pictures]: Asset[][] = [[], []];
  while (models.length + pictures.length < header.assets) {
    const bytes = readVarUint8Array(decoder).slice();
    const kind = kindOfAsset(bytes);
    if (kind !== 'a model' && kind !== 'a picture') throw new Error('An asset is of the wrong kind.');
    (kind === 'a model' ? models : pictures).push({ hash: assetHash(bytes), bytes });
  }
  const textures = texturesToPaste(header.textures, layers, new Set(pictures.map(({ hash }) => hash)), log);
  const isPlaced = [corner.x, corner.z, 32 * pivot.x, 32 * pivot.z].every(Number.isInteger) && cell > 0;
  if (!ground || !isPlaced || [under, over].some((other) => other && other.columns !== ground.columns))
    throw new Error('The ground is missing.');
  parseArea(area, cell);

  const checked = (edit: EditJson, tools: readonly string[]) => {
    const content = log.registry.parse(edit, cell);
    const hashes = content.kind.assets?.(content.values) ?? [];
    if (!tools.includes(edit.tool) || hashes.some((hash) => !models.some((model) => model.hash === hash)))
      throw new Error('A thing is of the wrong kind, or lacks its model.');
    return content;
  };
  const things = header.things.map(
    ({ edit }) => (checked(edit, ['marker', 'zone', 'path', 'lake']), { edit }),
  );
  const curves = header.curves.map(({ edit, details }) => {
    checked(edit, ['road', 'river']);
    if (details) checked({ tool: 'road-details', ...details, road: `${'0'.repeat(16)}.0` }, ['road-details']);
    if (details && ('tool' in details || 'road' in details)) throw new Error('Details name another road.');
    const layer = MATERIALS.findIndex((name) => name === edit.paint);
    return { edit: { ...edit, paint: layer < 0 ? edit.paint : MATERIALS[layers[layer]] }, details };
  });
  const batches = header.objects.map((edit) => ({
    ...checked(edit, [objectBatch.name]),
    id: '',
    author: '',
  }));
  const { objects } = arrange(batches, cell);
  const own = layersOf(log);
  return {
    clip: {
      ...{ cell, corner, pivot, area, things, curves, staying: [] },
      ground: repainted(ground, layers),
      under: under && repainted(under, layers),
      over: over && repainted(over, layers),
      objects: Array.from(objects.values(), (object) => clipObjectOf(object, objects)),
    },
    textures: textures.edits,
    assets: [...models, ...pictures.filter(({ hash }) => textures.pictures.has(hash))],
    notes: header.layers
      .flatMap((name, layer) => {
        const taken = own[layers[layer]].name;
        const isSame = !ground.paint?.[layer] || name.toLowerCase() === taken.toLowerCase();
        return isSame
          ? []
          : `This world has no layer “${name.slice(0, 32)}”, so its paint is “${taken}” here.`;
      })
      .concat(textures.notes),
  };
}

/** Throws an InputError for text that is damaged, too large, or of a newer release. */
export function clipFromText(text: string, log: EditLog): Pasted {
  // Chat and mail wrap long lines.
  const [version, checksum, data] = text.replace(/\s+/g, '').slice(CLIP_TEXT_MARK.length).split(':');
  if (Number(version) > VERSION)
    throw new InputError('This area was copied in a newer release. Update Terrajam to paste it.');
  let pasted: Pasted;
  try {
    const bytes = fromBase64(data);
    if (assetHash(bytes).slice(0, CHECKSUM_DIGITS) !== checksum) throw new Error('The checksum differs.');
    pasted = decodeClip(bytes, log);
  } catch {
    throw new InputError('The pasted area is damaged or cut short. Copy it again.');
  }
  return { ...pasted, clip: onGrid(pasted.clip, log.requireCreation().cell) };
}
