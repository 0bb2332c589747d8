import { expect } from 'chai';
import { builtInMesh } from '../../src/objects/built-in.js';
import { FLAG } from '../../src/render/objects/figures.js';
import { ObjectView } from '../../src/render/objects/object-view.js';
import { blockGrid, MemoryTerrain } from '../support/memory-terrain.js';
import { until } from '../support/until.js';
import { newWorld } from '../support/worlds.js';
import { difference, openView, photograph, pixelsOf } from './canvas.js';

const NIGHT = { lightStrength: 0.05, ambientColor: '#202030' };
const brightness = ([red, green, blue]) => red + green + blue;
const picture = (...texels) => ({ width: texels.length, height: 1, data: Uint8Array.from(texels.flat()) });

/** A level square of 10 m whose u runs east and whose v runs south. */
const UVS = Float32Array.of(0, 0, 0, 1, 1, 0, 1, 1);
const square = (color, fields = {}) => ({
  positions: Float32Array.of(-5, 0, -5, -5, 0, 5, 5, 0, -5, 5, 0, 5),
  normals: Float32Array.of(0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0),
  colors: Float32Array.from([...color, ...color, ...color, ...color]),
  indices: Uint32Array.of(0, 1, 2, 2, 1, 3),
  ...fields,
});
const glass = (color, alpha) => square(color, { alphas: new Float32Array(4).fill(alpha) });

/** A view from above of level land, under a sun that stands 45° high in the west. Places are from the land's middle. */
function sceneOf(quality, firstBlock) {
  const [middleX, middleZ] = firstBlock.map((block) => 128 * block + 64);
  const { view, close } = openView(new MemoryTerrain({ blocks: blockGrid(1, 1, firstBlock) }), { quality });
  const objects = new ObjectView(view);
  const placed = ([model, x, z, fields], index) => ({
    ...{ kind: 'object', id: String(index), model, x: middleX + x, z: middleZ + z, height: 0, turn: 0 },
    ...{ tilt: [0, 0], scale: [1, 1, 1], color: '#ffffff', ...fields },
  });
  async function show(things, environment = {}) {
    await objects.loaded;
    view.setEnvironment({ sunAzimuth: 270, sunElevation: 45, mood: {}, ...environment });
    if (view.camera.viewpoint.distance !== 60)
      view.camera.viewpoint = { x: middleX, y: 0, z: middleZ, yaw: 0, pitch: 90, distance: 60 };
    objects.show('world', things.map(placed));
    return look();
  }
  async function look() {
    await objects.groundHeights.settled();
    const colorAt = await photograph(view);
    return (x, z, y = 0) => colorAt(middleX + x, middleZ + z, y);
  }
  return { view, objects, show, look, placed, close };
}

describe('objects at high quality, far from the origin', () => {
  const tower = (x, z) => ['box', x, z, { scale: [4, 14, 4] }];
  let view, objects, show, look, placed, close, bare;
  /** The share of the bare ground's brightness that is left at a place. */
  const lightAt = (at, x, z) => brightness(at(x, z)) / brightness(bare(x, z));

  before(async () => {
    ({ view, objects, show, look, placed, close } = sceneOf('high', [200, -150]));
    bare = await show([]);
  });
  after(() => close());

  it('look the same, shadows included, whether they are changed one by one or shown anew', async () => {
    const red = (x, z) => ['box', x, z, { scale: [4, 6, 4], color: '#ff0000' }];
    const [first, second] = [
      [tower(-15, -15), tower(-15, -5), tower(-15, 5)],
      [red(5, 15), red(5, -15)],
    ];
    const before = await show(first);
    objects.replace('world', placed(first[0], 0), undefined);
    objects.replace('world', placed(first[1], 1), placed(second[0], 1));
    await look();
    objects.replace('world', undefined, placed(second[1], 3));
    const [changed, anew] = [await look(), await show([first[2], ...second])];
    const places = [-15, -5, 5, 15].flatMap((z) => [-15, -6, 5, 10].map((x) => [x, z]));
    const colorsOf = (at) => places.map(([x, z]) => [...at(x, z)]);
    expect(colorsOf(changed)).to.deep.equal(colorsOf(anew));
    expect(colorsOf(changed)).not.to.deep.equal(colorsOf(before));
  });

  it('cast a shadow where the sun puts it, which moves with them and with the sun', async () => {
    const first = await show([tower(0, 0)]);
    expect(lightAt(first, 14, 0), 'inside its end').to.be.below(0.75);
    for (const [x, z] of [
      [18, 0],
      [10, 4],
      [10, -4],
      [-8, 0],
    ])
      expect(lightAt(first, x, z), `${x}, ${z}`).to.be.closeTo(1, 0.02);
    const moved = await show([tower(0, 10)]);
    expect(lightAt(moved, 14, 0)).to.be.closeTo(1, 0.02);
    expect(lightAt(moved, 14, 10)).to.be.below(0.75);
    const noon = await show([tower(0, 10)], { sunAzimuth: 180 });
    expect(lightAt(noon, 14, 10)).to.be.closeTo(1, 0.02);
    expect(lightAt(noon, 0, -4)).to.be.below(0.75);
  });

  it('shade each other, and not their own sunny side', async () => {
    const slab = ['box', 9, 0, { scale: [6, 2, 20] }];
    const [alone, shaded] = [await show([slab]), await show([slab, tower(0, 0)])];
    expect(brightness(shaded(9, 0, 2))).to.be.below(0.8 * brightness(alone(9, 0, 2)));
    expect(difference(shaded(9, 7, 2), alone(9, 7, 2))).to.be.below(2);
    expect(Math.min(...alone(9, 7, 2)), 'white plaster in the sun').to.be.above(205);
  });

  it('let the sun through the holes of a cut-out, and through glass', async () => {
    const texture = picture(...[255, 255, 0, 0].map((alpha) => [255, 255, 255, alpha]));
    objects.addModel('leaf', [square([1, 1, 1], { texture, uvs: UVS, cutoff: 0.5 })]);
    objects.addModel('pane', [glass([1, 1, 1], 0.3)]);
    const at = await show([
      ['leaf', -5, -8, { height: 15 }],
      ['pane', -5, 8, { height: 15 }],
    ]);
    expect(lightAt(at, 7.5, -8)).to.be.below(0.75);
    expect(lightAt(at, 12.5, -8)).to.be.closeTo(1, 0.02);
    expect(lightAt(at, 10, 8)).to.be.closeTo(1, 0.02);
  });

  it('all cast shadows in 30 draw calls, with 40 different models', async () => {
    await show([]);
    const { drawCalls } = view.statistics();
    const things = Array.from({ length: 40 }, (_, index) => {
      objects.addModel(`post ${index}`, [builtInMesh('box')]);
      return [`post ${index}`, 7 * (index % 8) - 28, 7 * Math.floor(index / 8) - 14, { scale: [2, 3.5, 3] }];
    });
    const at = await show(things);
    expect(view.statistics().drawCalls - drawCalls - things.length).to.be.within(1, 30);
    for (const [model, x, z] of things) expect(lightAt(at, x + 3.6, z), model).to.be.below(0.8);
  });

  it('cast them again after a lost context', async () => {
    const before = await show([tower(0, 0)]);
    const losing = view.stage.gl.getExtension('WEBGL_lose_context');
    const states = [];
    view.contextChanged.on((state) => states.push(state));
    losing.loseContext();
    await until('the context is lost', () => states.length === 1);
    losing.restoreContext();
    await until('the context is back', () => states.length === 2);
    const after = await show([tower(0, 0)]);
    for (const x of [0, 12, 20]) expect(difference(after(x, 0), before(x, 0)), `${x}`).to.be.below(3);
  });
});

describe('objects at low quality', () => {
  let view, objects, show, close;

  before(() => ({ view, objects, show, close } = sceneOf('low', [0, 0])));
  after(() => close());

  it('have patches of shadow that are no darker where they overlap', async () => {
    for (const [model, scale] of [
      ['box', [4, 10, 4]],
      ['pine', [1.5, 1.5, 1.5]],
    ]) {
      const [bare, one] = [await show([]), await show([[model, 0, 0, { scale }]])];
      const three = await show([0, 0.3, -0.3].map((z) => [model, 0, z, { scale }]));
      expect(brightness(one(8, 0)), model).to.be.below(0.85 * brightness(bare(8, 0)));
      expect(three(8, 0), model).to.eql(one(8, 0));
    }
  });

  it('glow at night where their emissive map says', async () => {
    const texture = picture(...[255, 255, 0, 0].map((byte) => [byte, byte, byte, 255]));
    objects.addModel('lamp', [
      square([1, 1, 1], { emission: [1, 0.5, 0], emissiveMap: { texture, uvs: UVS } }),
    ]);
    const at = await show([['lamp', 0, 0, { height: 1 }]], { mood: NIGHT });
    const [red, green, blue] = at(-2.5, 0, 1);
    expect(red > 220 && green > 170 && blue < 80, `${[red, green, blue]}`).to.be.true;
    expect(Math.max(...at(2.5, 0, 1))).to.be.below(80);
  });

  it('are lit by their normal map, whose green points up the picture', async () => {
    const [east, north] = [
      [218, 128, 218, 255],
      [128, 218, 218, 255],
    ];
    const normalMap = { texture: picture(east, east, north, north), uvs: UVS };
    objects.addModel('bumps', [square([0.5, 0.5, 0.5], { normalMap })]);
    const litFrom = async (sunAzimuth, x) =>
      brightness((await show([['bumps', 0, 0, { height: 1 }]], { sunAzimuth }))(x, 0, 1));
    expect(await litFrom(90, -2.5)).to.be.above(1.3 * (await litFrom(270, -2.5)));
    expect(await litFrom(0, 2.5)).to.be.above(1.3 * (await litFrom(180, 2.5)));
  });

  it('show what is behind glass, and blend panes of several models from far to near', async () => {
    objects.addModel('floor', [square([0, 1, 0])]);
    objects.addModel('red', [glass([1, 0, 0], 0.5)]);
    objects.addModel('blue', [glass([0, 0, 1], 0.5)]);
    const through = async (...models) =>
      (await show(models.map((model, index) => [model, 0, 0, { height: 1 + index }]).reverse()))(0, 0, 1);
    const [, full] = await through('floor');
    const sharesOf = (color) => color.map((channel) => channel / full);
    expect(difference(sharesOf(await through('floor', 'red')), [0.5, 0.5, 0])).to.be.below(0.06);
    const stacked = sharesOf(await through('floor', 'red', 'blue', 'red'));
    expect(difference(stacked, [0.625, 0.125, 0.25]), `${stacked}`).to.be.below(0.06);
    expect(await through('red', 'floor'), 'behind a solid thing').to.eql(await through('floor'));
  });

  it('show glass in front of a lake', async () => {
    const [world, land] = [newWorld({ blocks: [1, 1] }), view.streamer.source];
    await world.apply({ tool: 'lake', at: [64, 64], level: 2, color: '#ff0000', clarity: 0 });
    view.setSource(world.terrain);
    objects.addModel('blue', [glass([0, 0, 1], 0.5)]);
    const at = await show([['blue', 0, 0, { height: 5 }]]);
    view.setSource(land);
    world.close();
    const [lake, pane] = [at(15, 0), at(0, 0)];
    expect(lake[0], 'the lake').to.be.above(lake[2] + 80);
    expect(pane[2], 'the glass').to.be.above(lake[2] + 60);
    expect(pane[0], 'the lake through it').to.be.closeTo(lake[0] / 2, 20);
  });

  it("take the mood's foliage colour if they are plants", async () => {
    const things = [
      ['oak', -10, 0],
      ['boulder', 10, 0],
    ];
    const autumn = await show(things, { mood: { foliageColor: '#d04010' } });
    const summer = await show(things);
    expect(autumn(-10, 0, 7)[0]).to.be.above(autumn(-10, 0, 7)[1] + 60);
    expect(summer(-10, 0, 7)[1]).to.be.above(summer(-10, 0, 7)[0] + 20);
    expect(autumn(10, 0, 2)).to.eql(summer(10, 0, 2));
  });

  it('keep their colour at a distance, and fade into fog', async () => {
    const box = [['box', 0, 0, { scale: [10, 1, 10], color: '#ff0000' }]];
    expect((await show(box))(0, 0, 1)[2]).to.be.below(25);
    expect((await show(box, { mood: { fog: 1, fogColor: '#0000ff' } }))(0, 0, 1)[2]).to.be.above(35);
  });

  it('leave flags, rings and lines out of a picture', async () => {
    await show([]);
    const bare = pixelsOf(view.canvas);
    view.setRing('me', { x: 64, z: 64, inner: 4, outer: 12, color: '#ff00ff' });
    await show([[FLAG, 0, 0, { scale: [5, 5, 5] }]]);
    const marked = pixelsOf(view.canvas);
    expect(difference(marked, bare)).to.be.above(50);
    expect(difference(pixelsOf(await createImageBitmap(await view.picture())), bare)).to.equal(0);
    await view.settled();
    expect(difference(pixelsOf(view.canvas), marked), 'the view afterwards').to.equal(0);
  });
});

describe('carried objects, far from the origin', () => {
  it('look as they would if they stood there, with their patches, even if they started out of view', async () => {
    const { view, objects, show, look, placed, close } = sceneOf('low', [200, -150]);
    const things = (...places) =>
      places.map(([x, z, turn], index) =>
        placed([index ? 'pine' : 'box', x, z, { turn, scale: index ? [1, 1, 1] : [12, 5, 3] }], index),
      );
    const bare = [...(await show([]), await photograph(view)).pixels];
    objects.show('carried', things([10, 0, 90], [0, 10, 90]));
    await look();
    const stood = [...(await photograph(view)).pixels];

    objects.show('carried', things([-55, -10, 0], [-45, 0, 0]));
    await look();
    const [from, to] = things([-55, 0], [0, 0]).map(({ x, z }) => ({ x, y: 0, z }));
    objects.carry({ from, to: from, turn: 0 });
    await look();
    objects.carry({ from, to, turn: 90 });
    const carried = (await photograph(view)).pixels;
    close();
    const unlike = (pixels) => stood.filter((value, index) => Math.abs(value - pixels[index]) > 12).length;
    expect(unlike(bare)).to.be.above(500);
    expect(unlike(carried)).to.be.below(0.03 * unlike(bare));
  });
});
