/** The built-in models. Plants and rocks reach a little below their origin, so that they stand well on slopes. */
import { cosDegrees, sinDegrees } from '../base/angles.js';
import type { Triple } from '../base/vectors.js';
import { MeshBuilder, ringProfile } from './mesh-builder.js';
import type { BuiltInModel } from './models.js';
import type { PlainMesh } from './types.js';

type Colors = readonly [number, number];
/** Half a size, along x and z. */
type Across = readonly [east: number, south: number];

const PLASTER = 0xd8d4cc;
const BARK: Colors = [0x4c3828, 0x6b4e34];
const IRON: Colors = [0x2a2d33, 0x42464f];
const STONE: Colors = [0x5f5e5a, 0xa19d94];

const trunk = (mesh: MeshBuilder, height: number, radius: number, colors = BARK) =>
  mesh.lathe({ rings: ringProfile(-0.8, 1.25 * radius, height, 0.6 * radius), sides: 5, colors });

function lump(mesh: MeshBuilder, centre: Triple, radius: number, rise: number, colors: Colors, sides = 6) {
  const rings = ringProfile(-0.85 * rise, 0, -0.42 * rise, 0.95 * radius, 0.5 * rise, 0.85 * radius, rise, 0);
  return mesh.lathe({ rings, sides, colors, centre, roughness: 0.15, staggered: true });
}

function pine(mesh: MeshBuilder): void {
  trunk(mesh, 2.2, 0.26);
  const tiers = [
    [1.5, 2.3, 3.7, 0x24492c, 0x3d7040],
    [3.4, 1.8, 3.3, 0x264f2e, 0x477c44],
    [5.3, 1.25, 3.3, 0x2a5631, 0x5a8f4a],
  ];
  for (const [base, radius, rise, dark, light] of tiers) {
    const rings = ringProfile(base + 0.4, 0, base, radius, base + rise, 0);
    mesh.lathe({ rings, sides: 7, colors: [dark, light], roughness: 0.14 });
  }
}

function oak(mesh: MeshBuilder): void {
  trunk(mesh, 3.6, 0.4);
  lump(mesh, [0, 5.1, 0], 2.5, 2.1, [0x355c28, 0x74a23e], 7);
  lump(mesh, [1.6, 3.9, 0.7], 1.7, 1.4, [0x315626, 0x689838], 5);
  lump(mesh, [-1.4, 4, -0.8], 1.8, 1.5, [0x315626, 0x6c9a3a], 5);
}

function birch(mesh: MeshBuilder): void {
  trunk(mesh, 4, 0.18, [0xa9a497, 0xe8e4d8]);
  lump(mesh, [0, 5.2, 0], 1.5, 2.4, [0x5d7f2c, 0xadc04c]);
  lump(mesh, [0.7, 3.7, -0.4], 1.1, 1.2, [0x587a2a, 0x9ab444], 5);
}

function palm(mesh: MeshBuilder): void {
  const [height, lean] = [6.4, 0.022];
  const rings = ringProfile(-0.8, 0.32, 2, 0.2, 4.4, 0.16, height, 0.14);
  mesh.lathe({ rings, sides: 5, colors: [0x75593a, 0xa08355], lean });
  for (let frond = 0; frond < 8; frond++) {
    const [east, south] = [sinDegrees(45 * frond), cosDegrees(45 * frond)];
    const droop = frond % 2 ? 0.55 : 0;
    const at = (out: number, up: number, side = 0): Triple => [
      lean * height * height + east * out + south * side,
      height + up - droop * out * 0.5,
      south * out - east * side,
    ];
    const [root, spine, tip] = [at(0, -0.1), at(1.5, 0.8), at(3.2, -0.2)];
    for (const edge of [at(1.5, 0.35, 0.6), at(1.5, 0.35, -0.6)]) {
      for (const end of [root, tip]) {
        const color = end === tip ? 0x629c3a : 0x457f30;
        mesh.face([end, spine, edge], color).face([end, edge, spine], color);
      }
    }
  }
}

function bush(mesh: MeshBuilder): void {
  lump(mesh, [0, 0.45, 0], 0.95, 0.85, [0x2e5227, 0x64923c]);
  lump(mesh, [0.7, 0.25, 0.35], 0.65, 0.6, [0x2e5227, 0x729c40], 5);
}

function stone(mesh: MeshBuilder, size: number, centre: Triple, sides: number): void {
  const rings = ringProfile(...[-0.6, 0, -0.3, 0.9, 0.3, 1, 0.8, 0.6, 0.92, 0].map((value) => value * size));
  mesh.lathe({ rings, sides, colors: STONE, centre, roughness: 0.22, staggered: true });
}

/** A unit box whose top slopes down to `southHeight`. */
function prism(mesh: MeshBuilder, southHeight: 0 | 1): void {
  const [nw, ne, se, sw] = ringProfile(-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5).map(([x, z]) => ({
    foot: [x, 0, z] as const,
    top: [x, z < 0 ? 1 : southHeight, z] as const,
  }));
  mesh.face([nw.foot, ne.foot, se.foot, sw.foot], PLASTER).face([nw.top, sw.top, se.top, ne.top], PLASTER);
  for (const [left, right] of [
    [ne, nw],
    [nw, sw],
    [sw, se],
    [se, ne],
  ]) {
    const tops = [right.top, left.top].filter(([, y]) => y > 0);
    mesh.face([left.foot, right.foot, ...tops], PLASTER);
  }
}

/** A box around the y axis. */
function block(mesh: MeshBuilder, [east, south]: Across, bottom: number, top: number, color: number): void {
  const corners = ringProfile(-east, -south, -east, south, east, south, east, -south);
  const [foot, head] = [bottom, top].map((y) => corners.map(([x, z]): Triple => [x, y, z]));
  mesh.face(head, color).face(foot.toReversed(), color);
  for (const [side, next] of ringProfile(0, 1, 1, 2, 2, 3, 3, 0))
    mesh.face([foot[side], foot[next], head[next], head[side]], color);
}

function lamp(mesh: MeshBuilder): void {
  mesh
    .lathe({
      rings: ringProfile(-0.5, 0.16, 0.5, 0.14, 0.7, 0.07, 3.1, 0.05, 3.2, 0.16),
      sides: 6,
      colors: IRON,
    })
    .lathe({ rings: ringProfile(3.2, 0, 3.2, 0.16, 3.7, 0.27), sides: 6, colors: [0xffd98a, 0xfff3c8] })
    .lathe({ rings: ringProfile(3.7, 0, 3.7, 0.36, 4, 0), sides: 6, colors: IRON });
}

const RECIPES: Record<BuiltInModel, (mesh: MeshBuilder) => unknown> = {
  pine,
  oak,
  birch,
  palm,
  bush,
  rock: (mesh) => stone(mesh, 0.7, [0, 0, 0], 5),
  boulder(mesh) {
    stone(mesh, 2, [0, 0.2, 0], 6);
    stone(mesh, 1, [1.8, 0, 0.9], 5);
  },
  box: (mesh) => prism(mesh, 1),
  ramp: (mesh) => prism(mesh, 0),
  cylinder: (mesh) =>
    mesh.lathe({ rings: ringProfile(0, 0, 0, 0.5, 1, 0.5, 1, 0), sides: 24, colors: [PLASTER, PLASTER] }),
  // The pieces of a fence and a wall are 2 m long, along x.
  fence(mesh) {
    for (const bottom of [0.2, 0.58, 0.96]) block(mesh, [1, 0.03], bottom, bottom + 0.16, 0xa07c50);
  },
  'fence-post': (mesh) => block(mesh, [0.08, 0.08], -0.5, 1.35, 0x7a5a3a),
  wall(mesh) {
    block(mesh, [1, 0.22], -0.6, 1.85, 0x8f8b82);
    block(mesh, [1, 0.28], 1.85, 2, 0xaaa69c);
  },
  'wall-post'(mesh) {
    block(mesh, [0.38, 0.38], -0.8, 2.25, 0x85817a);
    block(mesh, [0.45, 0.45], 2.25, 2.4, 0xaaa69c);
  },
  lamp,
};

/** What stops a walker at a plant: a tree's trunk, and nothing of a bush. Walkers pass through leaves. */
export function plantHull(plant: string): PlainMesh[] {
  if (plant === 'bush') return [];
  return [new MeshBuilder().lathe({ rings: ringProfile(-1, 0.25, 4, 0.2), sides: 6, colors: BARK }).build()];
}

const built = new Map<BuiltInModel, PlainMesh>();

/** Everyone shares the arrays, so nobody may change them. */
export function builtInMesh(model: BuiltInModel): PlainMesh {
  const known = built.get(model);
  if (known) return known;
  const builder = new MeshBuilder();
  RECIPES[model](builder);
  const mesh = builder.build();
  built.set(model, mesh);
  return mesh;
}
