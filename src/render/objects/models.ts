/** The models that the view makes itself: the built-in ones, and the figures that stand for other things. */
import { builtInMesh, plantHull } from '../../objects/built-in.js';
import { MeshBuilder, ringProfile } from '../../objects/mesh-builder.js';
import { boundsOfParts, isBuiltIn, isPlant, isShape, postOf } from '../../objects/models.js';
import type { ModelPart } from '../../objects/types.js';
import { FLAG, WALKER } from './figures.js';
import type { Model } from './placement.js';

const WHITE = [0xdddddd, 0xffffff] as const;
const DARK = [0x30343c, 0x454a55] as const;

export function modelOf(parts: readonly ModelPart[], overrides: Partial<Model> = {}): Model {
  return { parts, bounds: boundsOfParts(parts), hull: parts, shadow: 0.3, ...overrides };
}

/** A pole with a pennant, and an arrow on the ground that shows where the marker faces. */
function flag(): MeshBuilder {
  const pennant = [
    [0, 3, 0],
    [0, 2.1, 0],
    [1.4, 2.55, 0.5],
  ] as const;
  return new MeshBuilder()
    .lathe({ rings: ringProfile(-0.3, 0.06, 3.05, 0.05, 3.15, 0), sides: 6, colors: DARK })
    .lathe({ rings: ringProfile(-0.3, 0.55, 0.12, 0.5, 0.12, 0), sides: 12, colors: WHITE })
    .face(
      [
        [-0.36, 0.12, -0.3],
        [0.36, 0.12, -0.3],
        [0, 0.12, -1.2],
      ],
      0xffffff,
    )
    .face(pennant, 0xffffff)
    .face(pennant.toReversed(), 0xffffff);
}

/** 1.8 m tall, facing north. */
function walker(): MeshBuilder {
  const figure = new MeshBuilder()
    .lathe({
      rings: ringProfile(0.72, 0, 0.75, 0.21, 1.3, 0.25, 1.44, 0.17, 1.46, 0),
      sides: 10,
      colors: WHITE,
    })
    .lathe({
      rings: ringProfile(1.44, 0, 1.5, 0.13, 1.62, 0.17, 1.74, 0.13, 1.8, 0),
      sides: 10,
      colors: WHITE,
    })
    .lathe({
      rings: ringProfile(0, 0, 0.02, 0.11, 0.1, 0.11, 0.12, 0),
      sides: 8,
      colors: DARK,
      centre: [0, 1.57, -0.1],
    });
  for (const side of [-1, 1]) {
    figure.lathe({
      rings: ringProfile(0, 0, 0, 0.08, 0.8, 0.1),
      sides: 6,
      colors: DARK,
      centre: [0.11 * side, 0, 0],
    });
    figure.lathe({
      rings: ringProfile(0.78, 0, 0.8, 0.05, 1.34, 0.075, 1.4, 0),
      sides: 6,
      colors: WHITE,
      centre: [0.3 * side, 0, 0],
    });
  }
  return figure;
}

const crown = (rings: number[], sides: number, colors: readonly [number, number]) =>
  new MeshBuilder().lathe({ rings: ringProfile(...rings), sides, colors });
const stem = (mesh: MeshBuilder, radius: number, color: number) =>
  mesh.lathe({ rings: ringProfile(-0.8, radius, 7, 0), sides: 3, colors: [color, color] });

/** The outline and colour of each tree, in about a dozen triangles. */
const FAR_TREES: Partial<Record<string, () => MeshBuilder>> = {
  pine: () => stem(crown([1.4, 2.3, 8.6, 0], 5, [0x2a5330, 0x4c8245]), 0.35, 0x4c3828),
  oak: () => stem(crown([2.2, 0, 4.6, 3.3, 7.4, 0], 5, [0x3c662b, 0x74a23e]), 0.55, 0x4c3828),
  birch: () => stem(crown([2.4, 0, 4.8, 2, 7.8, 0], 4, [0x5d7f2c, 0xadc04c]), 0.28, 0xc8c4b8),
  palm: () => stem(crown([6, 0, 5.8, 2.6, 7.2, 0], 4, [0x457f30, 0x5a9436]), 0.35, 0x8a6e48),
};

/** Undefined for an imported model. */
export function ownModel(name: string): Model | undefined {
  if (name === FLAG) return modelOf([flag().build()], { hull: [], shadow: 0 });
  if (name === WALKER) return modelOf([walker().build()], { hull: [], shadow: 0.45 });
  if (!isBuiltIn(name)) return undefined;
  const parts = [builtInMesh(name)];
  if (isShape(name)) return modelOf(parts, { style: 'shape', shadow: 0.32 });
  // A round patch is a poor shadow for something long and thin, so it is faint.
  if (postOf(name)) return modelOf(parts, { shadow: 0.1 });
  if (!isPlant(name)) return modelOf(parts);
  return modelOf(parts, {
    hull: plantHull(name),
    isPlant: true,
    shadow: 0.32,
    far: FAR_TREES[name]?.().build(),
  });
}

/** Stands in for a model that has not arrived, or cannot be read. */
export const placeholder = (): Model =>
  modelOf(
    [
      new MeshBuilder()
        .lathe({ rings: ringProfile(0, 0, 0.8, 0.6, 1.6, 0), sides: 4, colors: [0xa03cb4, 0xe68cf0] })
        .build(),
    ],
    { hull: [] },
  );
