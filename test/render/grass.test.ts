import { expect } from 'chai';
import { GrassLayer } from '../../src/render/grass/grass-layer.js';
import { DEFAULT_LAYERS } from '../../src/terrain/paint/layers.js';
import { DEFAULT_TEXTURING } from '../../src/terrain/paint/texturing.js';
import { fillLake } from '../../src/terrain/water/lake.js';
import { riverSurface } from '../../src/terrain/water/river.js';
import { TileHeights } from '../../src/terrain/water/tile-heights.js';
import { tileBounds } from '../../src/terrain/space.js';
import { blockGrid, MemoryTerrain } from '../support/memory-terrain.js';
import { openView, photograph } from './canvas.js';

const DIRT = 4;
const ALL = { minX: 0, minZ: 0, maxX: 128, maxZ: 128 };
/** It sees about 10 m from west to east. */
const ABOVE = { x: 64, y: 0, z: 64, yaw: 0, pitch: 90, distance: 8 };
const redGrass = (layer = 'grass', fields = {}) => [
  { layer, kind: 'blades', density: 16, height: 0.3, color: '#ff0000', blossom: '#0000ff', ...fields },
];
const land = (options = {}) => new MemoryTerrain({ blocks: blockGrid(1, 1), ...options });
/** Ground that lies 0.3 m lower along x = 61, between banks 2 m away. */
const trough = (x) => (Math.abs(x - 61) < 2 ? -0.3 : 0);

const tilesOf = (terrain) => (key) => {
  const { minX, minZ } = tileBounds(key);
  return Float32Array.from({ length: 1024 }, (_, i) => {
    const [x, z] = [minX + (i % 32), minZ + (i >> 5)];
    return Math.min(x, z) < 0 || Math.max(x, z) > 128 ? NaN : terrain.height(x, z);
  });
};

function finished(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

for (const quality of ['low', 'high'] as const) {
  describe(`grass at ${quality} quality`, function () {
    this.timeout(120_000);
    let view, close, grass;

    before(() => {
      ({ view, close } = openView(undefined, { quality }));
      view.setLayerLooks(DEFAULT_LAYERS.map(() => ({ color: '#306030' })));
      view.setGroundCover(Promise.resolve((grass = new GrassLayer(view))));
    });
    after(() => close());

    function show(terrain, { grasses = redGrass(), roads = [], rules = [], ...environment } = {}) {
      // The water is clear, so that grass under it would show.
      const water = { color: '#808080', clarity: 30, glow: 0 };
      view.setEnvironment({ sea: false, sunElevation: 80, water, ...environment });
      view.setTexturing({ ...DEFAULT_TEXTURING, beach: false, rules });
      view.setSource(terrain);
      view.camera.viewpoint = ABOVE;
      grass.show(grasses, roads);
    }

    /** Whether there is grass along x = 61 and along x = 67. There is either plenty or none. */
    async function sides() {
      const at = await photograph(view);
      return [61, 67].map((middle) => {
        let count = 0;
        for (let x = middle - 0.6; x < middle + 0.6; x += 0.05) {
          for (let z = 61.5; z < 66.5; z += 0.05) {
            const [red, green] = at(x, z);
            if (red > 1.5 * green) count++;
          }
        }
        return count > 40 ? 'grass' : count === 0 ? 'bare' : `${count} of 2,400 pixels`;
      });
    }

    it('grows on its own layer, painted or by a rule, and follows sculpting', async () => {
      const terrain = land({ layer: (x) => (x < 64 ? DIRT : undefined) });
      show(terrain);
      expect(await sides()).to.eql(['bare', 'grass']);
      show(terrain, { grasses: redGrass('dirt') });
      expect(await sides()).to.eql(['grass', 'bare']);
      const rules = [{ layer: 'gravel', minHeight: 0.5, softness: 0, noise: 0 }];
      show(terrain, { grasses: redGrass('gravel'), rules });
      expect(await sides()).to.eql(['bare', 'bare']);
      terrain.change(ALL, { height: () => 1 });
      expect(await sides()).to.eql(['bare', 'grass']);
    });

    it('keeps off a road, a hole, the sea, a lake and a river', async () => {
      show(land({ height: trough }));
      expect(await sides()).to.eql(['grass', 'grass']);
      show(land(), { roads: [{ from: { x: 61, z: 0 }, to: { x: 61, z: 128 }, halfWidth: 1.5 }] });
      expect(await sides(), 'road').to.eql(['bare', 'grass']);
      show(land({ hole: (x) => x >= 59 && x < 63 }));
      expect(await sides(), 'hole').to.eql(['bare', 'grass']);
      show(land({ height: trough }), { sea: true, seaLevel: -0.25 });
      expect(await sides(), 'sea').to.eql(['bare', 'grass']);

      const read = tilesOf(land({ height: trough }));
      const lake = { id: 'a', name: 'Lake', at: [61, 64], level: -0.1 } as const;
      const course = [50, 60, 70, 80].map((z) => ({ x: 61, z, along: z, progress: 0, width: 4, depth: 0.3 }));
      const river = riverSurface({ course }, 1, new TileHeights(read), () => undefined);
      for (const bodies of [
        { lakes: [{ ...lake, water: finished(fillLake(lake, 1, read)).result }], rivers: [] },
        { lakes: [], rivers: [{ id: 'b', name: 'River', water: river }] },
      ]) {
        show(Object.assign(land({ height: trough }), { water: async () => ({ cell: 1, ...bodies }) }));
        expect(await sides(), bodies.lakes.length ? 'lake' : 'river').to.eql(['bare', 'grass']);
      }
    });

    if (quality === 'high') return;

    it('takes few draw calls on foot, none from afar, and no frames at rest', async () => {
      const callsFrom = async (viewpoint, grasses) => {
        grass.show(grasses, []);
        view.camera.viewpoint = viewpoint;
        await view.settled();
        return view.statistics().drawCalls;
      };
      const added = async (viewpoint) =>
        -(await callsFrom(viewpoint, [])) +
        (await callsFrom(viewpoint, redGrass('grass', { kind: 'flowers' })));
      show(land());
      expect(await added({ ...ABOVE, distance: 200 })).to.equal(0);
      expect(await added({ ...ABOVE, y: 1.7, pitch: 15, distance: 1 })).to.be.within(1, 10);
      const { frames } = view.statistics();
      await new Promise((resolve) => setTimeout(resolve, 300));
      expect(view.statistics().frames).to.equal(frames);
    });
  });
}
