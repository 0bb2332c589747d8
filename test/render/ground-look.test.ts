import { expect } from 'chai';
import { DEFAULT_LAYERS } from '../../src/terrain/paint/layers.js';
import { DEFAULT_TEXTURING, layerWeigher } from '../../src/terrain/paint/texturing.js';
import { blockGrid, MemoryTerrain } from '../support/memory-terrain.js';
import { until } from '../support/until.js';
import { difference, openView, photograph } from './canvas.js';

const ABOVE = { x: 64, y: 0, z: 64, yaw: 0, pitch: 90, distance: 170 };
const CLOSE = { ...ABOVE, distance: 12 };
const ALL = { minX: 0, minZ: 0, maxX: 128, maxZ: 128 };
const [GRASS, ROCK, SNOW, DIRT, GRAVEL, PAVING] = [0, 2, 3, 4, 6, 7];
const FLAT = [128, 128, 255, 255];

const land = (options = {}) => new MemoryTerrain({ blocks: blockGrid(1, 1), ...options });
const looksWith = (changes) => DEFAULT_LAYERS.map((look, layer) => ({ ...look, ...changes[layer] }));
/** One layer is blue and all the others are red, so that a pixel tells that layer's share. */
const blueOnRed = (blue) =>
  DEFAULT_LAYERS.map((_, layer) => ({ color: layer === blue ? '#0000c0' : '#c00000' }));
const strongest = (color) => 'rgb'[color.indexOf(Math.max(...color))];

/** Maps from functions of a texel's place in the unit square. */
function mapsOf(side, colorHeight, normalRoughness = () => FLAT) {
  const picture = (texel) =>
    Uint8Array.from(
      Array.from({ length: side * side }, (_, i) =>
        texel((i % side) / side, Math.floor(i / side) / side),
      ).flat(),
    );
  return { side, colorHeight: picture(colorHeight), normalRoughness: picture(normalRoughness) };
}
const QUARTERS = (u, v) => (v < 0.5 ? [220, 30, 30, 128] : u < 0.5 ? [30, 220, 30, 128] : [30, 30, 220, 128]);

for (const quality of ['low', 'high'] as const) {
  describe(`the ground at ${quality} quality`, function () {
    this.timeout(120_000);
    let view, close;
    const programs = [];

    function show(source, viewpoint, looks, { texturing = {}, ...environment } = {}) {
      view.setEnvironment({ sea: false, seaLevel: 0, sunAzimuth: 270, sunElevation: 60, ...environment });
      view.setLayerLooks(looks);
      view.setTexturing({ ...DEFAULT_TEXTURING, ...texturing });
      view.setSource(source);
      view.camera.viewpoint = viewpoint;
      return photograph(view);
    }

    before(() => {
      ({ view, close } = openView(undefined, { quality }));
      const gl = view.canvas.getContext('webgl2');
      const link = gl.linkProgram.bind(gl);
      gl.linkProgram = (program) => {
        programs.push({
          program,
          sources: gl.getAttachedShaders(program).map((shader) => gl.getShaderSource(shader)),
        });
        link(program);
      };
    });
    after(() => close());

    it('shows a layer where the exported weights have it', async () => {
      // A cone that gets steeper towards its top: 1.6 m a metre there, and level 56 m out.
      const rise = (x, z) => Math.max(0, 56 - Math.hypot(x - 64, z - 64));
      const terrain = land({ height: (x, z) => rise(x, z) ** 2 / 70 });
      const rules = [
        { layer: 'gravel', minSlope: 20, maxHeight: 25, softness: 0.1, noise: 0.8 },
        { layer: 'dirt', minHeight: 10, maxHeight: 14, softness: 0.1, noise: 0.3 },
      ];
      // The built-in texturing frays on the screen, so there the two need agree only away from its edges. The snow
      // case ends at the radius inside which the cone is about as steep as snow can hold, which is all such an edge.
      const cases = [
        [GRAVEL, { rules }, 1, 0],
        [ROCK, { rockSlope: 25, snow: false }, 7, 0],
        [SNOW, { snowLine: 12, rock: false }, 6, 14],
      ] as const;
      for (const [layer, texturing, margin, radius] of cases) {
        const at = await show(terrain, { ...ABOVE, y: 10 }, blueOnRed(layer), { texturing });
        const weigh = layerWeigher({
          texturing: { ...DEFAULT_TEXTURING, ...texturing } as never,
          sea: false,
          seaLevel: 0,
          landRange: [0, 45],
        });
        const isCovered = (x, z) => {
          const weights = new Uint8Array(8);
          weigh(weights, 0, x, terrain.height(x, z), z, 1 / Math.hypot(1, rise(x, z) / 35));
          return weights[layer] > 200 ? 'b' : weights[layer] < 55 ? 'r' : undefined;
        };
        const seen = { r: 0, b: 0, wrong: 0 };
        for (let x = 8; x < 120; x += 2) {
          for (let z = 8; z < 120; z += 2) {
            if (Math.hypot(x - 64, z - 64) < radius) continue;
            const expected = isCovered(x, z);
            const around = [
              [margin, 0],
              [-margin, 0],
              [0, margin],
              [0, -margin],
            ];
            if (!expected || around.some(([dx, dz]) => isCovered(x + dx, z + dz) !== expected)) continue;
            seen[strongest(at(x, z)) === expected ? expected : 'wrong']++;
          }
        }
        expect(Math.min(seen.r, seen.b), `${layer}: ${JSON.stringify(seen)}`).to.be.above(20);
        expect(seen.wrong, `${layer}: ${JSON.stringify(seen)}`).to.be.below(0.03 * Math.min(seen.r, seen.b));
      }
    });

    it('covers a cliff made later, leaves a ledge flattened later, and lies under paint', async () => {
      const terrain = land({ layer: (_, z) => (z > 100 ? DIRT : undefined) });
      const texturing = { rules: [{ layer: 'gravel', minSlope: 35, softness: 0.25, noise: 0.25 }] };
      const shown = async () => {
        const at = await photograph(view);
        return [at(60, 30), at(60, 70), at(60, 112)].map(strongest).join('');
      };
      await show(terrain, ABOVE, blueOnRed(GRAVEL), { texturing });
      expect(await shown()).to.equal('rrr');
      const cliff = (x) => 1.2 * Math.min(Math.max(x - 45, 0), 30);
      terrain.change(ALL, { height: cliff });
      expect(await shown()).to.equal('bbr');
      terrain.change(ALL, {
        height: (x, z) => (Math.abs(z - 70) < 10 && Math.abs(x - 60) < 8 ? 18 : cliff(x)),
      });
      expect(await shown()).to.equal('brr');
    });

    it('lays maps north row first at their size, whatever their sides, and tints them', async () => {
      const looks = looksWith({
        [PAVING]: { size: 8, maps: mapsOf(16, QUARTERS) },
        [GRASS]: { tint: '#ff8000', maps: mapsOf(64, () => [200, 200, 200, 128]) },
      });
      const at = await show(land({ layer: (x) => (x < 69 ? PAVING : undefined) }), CLOSE, looks);
      expect([at(66, 66), at(58, 62), at(62, 62), at(66, 62)].map(strongest).join('')).to.equal('rgbg');
      const [red, green, blue] = at(70.5, 64);
      expect(green / red).to.be.closeTo(0.5, 0.08);
      expect(blue).to.be.below(40);
    });

    it('stands maps upright and unstretched on a cliff', async () => {
      const looks = looksWith({ [PAVING]: { size: 8, maps: mapsOf(16, QUARTERS) } });
      const wall = land({ height: (_, z) => 8 * Math.min(Math.max(68 - z, 0), 6), layer: () => PAVING });
      const at = await show(wall, { x: 64, y: 24, z: 65, yaw: 0, pitch: 0, distance: 12 }, looks, {
        sunAzimuth: 180,
        sunElevation: 30,
      });
      const atHeight = (x, y) => strongest(at(x, 68 - y / 8, y));
      expect([atHeight(66, 22), atHeight(66, 26), atHeight(62, 26)].join('')).to.equal('rgb');
    });

    it('lights a normal map with its red to the east and its green to the north', async () => {
      const tilts = (u) => (u < 0.5 ? [218, 128, 218, 255] : [128, 218, 218, 255]);
      const looks = looksWith({ [PAVING]: { size: 8, maps: mapsOf(16, () => [128, 128, 128, 128], tilts) } });
      const terrain = land({ layer: () => PAVING });
      const eastLead = async (sunAzimuth) => {
        const at = await show(terrain, CLOSE, looks, { sunAzimuth, sunElevation: 30 });
        return at(66, 64)[1] - at(62, 64)[1];
      };
      expect(await eastLead(90)).to.be.above(20);
      expect(await eastLead(0)).to.be.below(-20);
    });

    it('lays a colour map over the land within its bounds, as strongly as asked', async () => {
      const plain = await show(land(), ABOVE, DEFAULT_LAYERS);
      const picture = { width: 1, height: 2, data: Uint8Array.of(200, 0, 0, 255, 0, 0, 200, 255) };
      const under = (strength) => {
        view.setColorMap({ picture, bounds: { ...ALL, minX: 40 }, strength });
        return photograph(view);
      };
      const [full, half] = [await under(1), await under(0.5)];
      view.setColorMap(undefined);
      expect([full(80, 20), full(80, 108)].map(strongest).join('')).to.equal('rb');
      expect(difference(full(20, 20), plain(20, 20))).to.be.below(2);
      expect(half(80, 20)[1]).to.be.within(full(80, 20)[1] + 20, plain(80, 20)[1] - 20);
    });

    it('keeps a grey layer grey', async () => {
      const grey = DEFAULT_LAYERS.map(() => ({ color: '#707070' }));
      const terrain = land({ layer: (x) => (x < 58 ? ROCK : x < 64 ? 5 : undefined) });
      for (const viewpoint of [CLOSE, { ...ABOVE, distance: 80 }]) {
        const { pixels } = await show(terrain, viewpoint, grey, { sunElevation: 90 });
        const warmths = Array.from(
          { length: pixels.length / 4 },
          (_, i) => pixels[4 * i] - pixels[4 * i + 1],
        );
        expect(Math.max(...warmths) - Math.min(...warmths)).to.be.below(8);
      }
    });

    if (quality === 'high') {
      it('lets the higher texels win where layers meet', async () => {
        const ridges = mapsOf(16, (_, v) => [0, 0, 200, v < 0.5 ? 255 : 0]);
        const looks = looksWith({
          [PAVING]: { size: 8, maps: ridges },
          [GRASS]: { maps: mapsOf(16, () => [200, 0, 0, 128]) },
        });
        const at = await show(
          land({ layer: (x) => (x <= 64 ? PAVING : undefined) }),
          { ...CLOSE, distance: 6 },
          looks,
        );
        expect([at(64.65, 65.5), at(64.35, 62.5)].map(strongest).join('')).to.equal('br');
      });

      it('shuffles the repeats of every layer but paving', async () => {
        const look = { size: 8, maps: mapsOf(16, QUARTERS) };
        const colorsOneRepeatApart = async (layer) => {
          const at = await show(
            land({ layer: () => layer }),
            { ...ABOVE, distance: 70 },
            looksWith({ [layer]: look }),
          );
          return new Set([26, 34, 42, 50, 58, 66, 74, 82, 90, 98].map((x) => strongest(at(x, 66)))).size;
        };
        expect([await colorsOneRepeatApart(PAVING), await colorsOneRepeatApart(DIRT)]).to.eql([1, 3]);
      });

      it('stays within the limits that WebGL2 guarantees, with every feature on', async () => {
        await show(land({ hole: (x) => x < 9 }), ABOVE, DEFAULT_LAYERS);
        const gl = view.canvas.getContext('webgl2');
        const { program, sources } = programs.find(({ sources }) =>
          sources.join().includes('#define CUTS 1'),
        );
        const count = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS);
        const uniforms = Array.from({ length: count }, (_, index) => gl.getActiveUniform(program, index));
        const samplerTypes = [
          gl.SAMPLER_2D,
          gl.SAMPLER_2D_ARRAY,
          gl.SAMPLER_2D_SHADOW,
          gl.SAMPLER_2D_ARRAY_SHADOW,
          gl.SAMPLER_3D,
          gl.SAMPLER_CUBE,
        ];
        const isSampler = ({ type }) => samplerTypes.includes(type);
        // This counts the vertex shader's uniforms too, and packs nothing.
        const vectors = uniforms.reduce(
          (sum, each) => sum + (isSampler(each) ? 0 : each.size * (each.type === gl.FLOAT_MAT4 ? 4 : 1)),
          0,
        );
        const varyings = sources.find((source) => source.includes('gl_Position')).match(/^\s*(flat )?out /gm);
        expect(uniforms.filter(isSampler).length).to.be.within(14, 16);
        expect(vectors).to.be.within(100, 224);
        expect(varyings.length).to.be.within(4, 15);
      });
    } else {
      it('keeps the snow where it is when a hidden sea moves', async () => {
        const terrain = land({ height: (x) => 0.7 * x });
        const before = await show(terrain, { ...ABOVE, y: 45 }, DEFAULT_LAYERS);
        const after = await show(terrain, { ...ABOVE, y: 45 }, DEFAULT_LAYERS, { seaLevel: 40 });
        expect(Math.min(...after(118, 64))).to.be.above(200);
        expect(difference(before.pixels, after.pixels)).to.equal(0);
      });

      it('uploads only the maps that changed, and all of them again after a lost context', async () => {
        const [first, second, third] = [0, 1, 2].map(() => ({ size: 8, maps: mapsOf(16, QUARTERS) }));
        const terrain = land({ layer: () => PAVING });
        const before = await show(terrain, CLOSE, looksWith({ [PAVING]: first, [DIRT]: second }));
        const { uploadedBytes } = view.statistics();
        view.setLayerLooks(looksWith({ [PAVING]: first, [DIRT]: third }));
        await view.settled();
        expect(view.statistics().uploadedBytes - uploadedBytes).to.equal(2 * 4 * 16 * 16);

        const states = [];
        view.contextChanged.on((state) => states.push(state));
        const context = view.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        context.loseContext();
        await until('the context is lost', () => states.includes('lost'));
        context.restoreContext();
        await until('the context is back', () => states.includes('restored'));
        expect(difference((await photograph(view)).pixels, before.pixels)).to.equal(0);
      });
    }
  });
}
