import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { expect } from 'chai';
import { DEFAULT_LAYERS } from '../../src/terrain/paint/layers.js';
import { blockGrid, MemoryTerrain, ruggedHeight } from '../support/memory-terrain.js';
import { until } from '../support/until.js';
import { difference, HEIGHT, openView, photograph, pixelsOf, WIDTH } from './canvas.js';

const ABOVE = { x: 128, y: 0, z: 128, yaw: 0, pitch: 90, distance: 330 };
const ALL = { minX: 0, minZ: 0, maxX: 256, maxZ: 256 };
const [RED, MAGENTA, BLUE] = [
  [255, 0, 0],
  [255, 0, 255],
  [0, 0, 255],
];
const isGreen = ([red, green, blue]) => green > red && green > blue + 25;
const image = (width, ...colors) => ({
  width,
  height: colors.length / width,
  data: Uint8Array.from(colors.flatMap((color) => [...color, 255])),
});
const land = (options = {}) => new MemoryTerrain({ blocks: blockGrid(2, 2), ...options });

describe('the view', () => {
  let view, close;

  function show(source, viewpoint = ABOVE, environment = {}) {
    view.setEnvironment({ sea: false, seaLevel: 0, sunAzimuth: 270, sunElevation: 40, ...environment });
    view.setSource(source);
    view.camera.viewpoint = viewpoint;
    return photograph(view);
  }

  before(() => ({ view, close } = openView()));
  after(() => close());

  it('frames the first land that arrives, and again only if it leaves the picture', async () => {
    const terrain = land({ blocks: blockGrid(2, 2, [40, -9]) });
    const middle = async () => {
      await view.settled();
      const { x, y, z } = view.pick(WIDTH / 2, HEIGHT / 2);
      return [x, y, z].map(Math.round);
    };
    view.setSource(terrain);
    expect(await middle()).to.eql([41 * 128, 0, -8 * 128]);
    const { viewpoint } = view.camera;
    terrain.raise(41 * 128, -8 * 128, 40, 60);
    await view.settled();
    expect(view.camera.viewpoint).to.equal(viewpoint);
    terrain.change(
      { minX: 40 * 128, minZ: -9 * 128, maxX: 42 * 128, maxZ: -7 * 128 },
      { height: () => 3000 },
    );
    expect(await middle()).to.eql([41 * 128, 3000, -8 * 128]);
  });

  it('textures the ground by height and slope, under a sea', async () => {
    const height = (x) => (x < 40 ? -30 : x < 80 ? 0.8 : x < 130 ? 12 : Math.min(12 + 2.5 * (x - 130), 100));
    const at = await show(land({ height }), { ...ABOVE, distance: 420 }, { sea: true });
    const [sea, sand, grass, rock, snow] = [20, 60, 105, 142, 200].map((x) => at(x, 128));
    expect(sea[2], 'sea').to.be.above(sea[0] + 40);
    expect(sand[0] > sand[1] && sand[1] > sand[2] + 25 && sand[0] > 170, `sand ${sand}`).to.be.true;
    expect(isGreen(grass), `grass ${grass}`).to.be.true;
    expect(!isGreen(rock) && Math.min(...rock) < 190, `rock ${rock}`).to.be.true;
    expect(Math.min(...snow), 'snow').to.be.above(205);
  });

  it('casts shadows that follow the sun', async () => {
    const terrain = land({ height: (x) => (Math.abs(x - 128) < 8 ? 40 : 0) });
    const evening = await show(terrain);
    const morning = await show(terrain, ABOVE, { sunAzimuth: 90 });
    expect(evening(160, 128)[1]).to.be.below(0.75 * morning(160, 128)[1]);
    expect(morning(96, 128)[1]).to.be.below(0.75 * evening(96, 128)[1]);
  });

  it('draws nothing while idle, and uploads only the block that changed', async () => {
    const terrain = land();
    await show(terrain, { ...ABOVE, distance: 150 });
    const before = view.statistics();
    view.setRing('nobody', undefined);
    view.setEnvironment({ sea: false });
    for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
    expect(view.statistics().frames).to.equal(before.frames);
    expect(before.drawCalls).to.equal(4 + 1);

    terrain.raise(64, 64, 10, 0.01);
    await view.settled();
    const { vertices, normals } = view.streamer.shown[0].data;
    const shadeBytes = 2 * 257 * 257;
    expect(view.statistics().uploadedBytes - before.uploadedBytes).to.equal(
      vertices.byteLength + normals.byteLength + shadeBytes,
    );
  });

  it('draws inner and outer rings in each owner’s colour', async () => {
    await show(land());
    view.setRing('me', { x: 70, z: 128, inner: 20, outer: 50, color: '#ff00ff' });
    view.setRing('peer', { x: 190, z: 128, inner: 0, outer: 40, color: '#0000ff' });
    const at = await photograph(view);
    expect(difference(at(120, 128), MAGENTA)).to.be.below(30);
    expect(difference(at(230, 128), BLUE)).to.be.below(30);
    expect(Math.min(...[89, 90, 91].map((x) => difference(at(x, 128), MAGENTA)))).to.be.below(90);
    view.setRing('me', undefined);
    view.setRing('peer', undefined);
    expect(isGreen((await photograph(view))(120, 128))).to.be.true;
  });

  it('drapes images north row first, turned clockwise, and refuses a fifth', async () => {
    await show(land());
    const drape = {
      bounds: { minX: 64, minZ: 64, maxX: 192, maxZ: 192 },
      image: image(1, RED, BLUE),
      smooth: false,
    };
    view.setDrape('map', drape);
    let at = await photograph(view);
    expect([at(128, 90), at(128, 170)]).to.eql([RED, BLUE]);
    expect(isGreen(at(40, 128))).to.be.true;
    view.setDrape('map', { ...drape, rotation: 90 });
    at = await photograph(view);
    expect([at(170, 128), at(90, 128)]).to.eql([RED, BLUE]);
    for (const id of 'abc') view.setDrape(id, drape);
    expect(() => view.setDrape('d', drape)).to.throw(/At most 4/);
    for (const id of ['map', ...'abc']) view.setDrape(id, undefined);
  });

  it('shows paint in the layers’ colours, and cuts holes', async () => {
    const plain = await show(land());
    view.setLayerLooks(
      DEFAULT_LAYERS.map(({ color }, layer) => ({ color: { 2: '#ff0000', 6: '#0000ff' }[layer] ?? color })),
    );
    const terrain = land({
      layer: (x) => (x < 60 ? 2 : x < 120 ? 6 : undefined),
      hole: (x, z) => x > 180 && x < 230 && Math.abs(z - 128) < 30,
    });
    const at = await show(terrain);
    expect(at(30, 128)[0]).to.be.above(100 + at(30, 128)[1]);
    expect(at(90, 128)[2]).to.be.above(100 + at(90, 128)[1]);
    expect(difference(at(150, 128), plain(150, 128))).to.be.below(3);
    expect(isGreen(at(205, 128))).to.be.false;
    view.setLayerLooks(DEFAULT_LAYERS);
  });

  it('wipes between two sources', async () => {
    await show(land({ height: () => 5 }), ABOVE, { sea: true });
    view.setComparison(land({ height: () => -30 }), 0.4);
    const at = await photograph(view);
    expect([isGreen(at(60, 128)), isGreen(at(100, 128)), isGreen(at(200, 128))]).to.eql([false, true, true]);
    view.setComparison(undefined);
    expect(isGreen((await photograph(view))(60, 128))).to.be.true;
  });

  it('draws contours, the grid and walkable ground', async () => {
    const plain = await show(land({ height: (x) => (x < 160 ? x / 10 : 16 + (x - 160) * 0.6) }));
    const changeAt = (at, x, z) =>
      Math.max(...[-1, 0, 1].map((dx) => difference(at(x + dx, z), plain(x + dx, z))));
    view.setGuides({ contours: 10, grid: 64 });
    let at = await photograph(view);
    expect(Math.min(changeAt(at, 100, 100), changeAt(at, 64, 100))).to.be.above(15);
    expect(changeAt(at, 82, 100)).to.be.below(3);
    view.setGuides({ contours: 0, grid: 0, walkableSlope: 20 });
    at = await photograph(view);
    expect(at(80, 100)[1] - at(80, 100)[0]).to.be.above(40);
    expect(at(200, 100)[0]).to.be.above(at(200, 100)[1]);
    view.setGuides({ walkableSlope: 0 });
  });

  it('draws no contour on level ground beside a cliff, from near or far', async () => {
    // The cliff rises from x = 127, and the ground before it lies exactly at a contour's height.
    const views = [
      {
        top: 3,
        from: { x: 126, distance: 12 },
        xs: [125, 126.1, 126.3, 126.5],
        zs: [126, 127, 128, 129, 130],
      },
      { top: 35, from: { x: 60, distance: 500 }, xs: [100, 120, 122, 123, 124], zs: [90, 128, 170] },
    ];
    for (const { top, from, xs, zs } of views) {
      const plain = await show(land({ height: (x) => (x < 128 ? 0 : top) }), { ...ABOVE, ...from });
      view.setGuides({ contours: 10 });
      const at = await photograph(view);
      view.setGuides({ contours: 0 });
      const changes = xs.flatMap((x) => zs.map((z) => difference(at(x, z), plain(x, z))));
      expect(Math.max(...changes), `from ${from.distance} m`).to.be.below(3);
    }
  });

  it('draws lines on the ground', async () => {
    await show(land({ height: (x) => 40 - Math.abs(x - 128) / 3 }), { ...ABOVE, pitch: 40 });
    view.setLine('road', {
      points: [
        { x: 30, z: 128 },
        { x: 226, z: 128 },
      ],
      color: '#ff00ff',
      width: 4,
      handles: true,
    });
    expect((await photograph(view))(128, 128)).to.eql(MAGENTA);
    view.setLine('road', undefined);
  });

  it('offers a slot at every edge, and only there', async () => {
    const plain = await show(land(), { ...ABOVE, distance: 700 });
    view.showSlots(true);
    view.highlightSlots([[-1, 0]]);
    const at = await photograph(view);
    expect(at(-30, 30)[0] - plain(-30, 30)[0]).to.be.above(at(-30, 160)[0] - plain(-30, 160)[0] + 15);
    const slotAt = ([x, z]) => {
      const point = view.project({ x, y: 0, z });
      return view.pickSlot(point.x, point.y);
    };
    const places = [
      [-60, 60],
      [300, 200],
      [200, -60],
      [60, 300],
      [60, 60],
      [-60, -60],
    ];
    expect(places.map(slotAt)).to.eql([[-1, 0], [2, 1], [1, -1], [0, 2], undefined, undefined]);
    view.showSlots(false);
  });

  it('opens no crack between patches of different detail', async () => {
    const bounds = { minX: -1, minZ: -1, maxX: 2049, maxZ: 2049 };
    view.setDrape('red', { bounds, image: image(1, RED) });
    const terrain = land({
      blocks: blockGrid(16, 16),
      height: (x, z) => ruggedHeight(x, z) + ((x * 7 + z * 13) % 5),
    });
    for (const [yaw, pitch, distance] of [
      [30, 55, 300],
      [200, 60, 420],
    ]) {
      const { pixels } = await show(terrain, { x: 1000, y: 60, z: 1000, yaw, pitch, distance });
      expect(
        new Set(
          view.streamer.shown.filter(({ inView }) => inView).map(({ patch, step }) => step << patch.level),
        ).size,
      ).to.be.above(1);
      expect(pixels.filter((value, index) => index % 4 === 1 && value > 0)).to.have.length(0);
    }
    view.setDrape('red', undefined);
  });

  it('draws the same picture 32 km from the origin, with meshes in their place', async () => {
    const box = CreateBox('box', { size: 0.3 }, view.scene);
    box.parent = view.root;
    box.material = Object.assign(new StandardMaterial('blue', view.scene), { disableLighting: true });
    box.material.emissiveColor.set(0, 0, 1);
    await box.material.forceCompilationAsync(box);
    const pictures = [];
    for (const shift of [0, 32_768]) {
      const terrain = land({
        blocks: blockGrid(2, 2, [shift / 128, -shift / 128]),
        height: (x, z) => Math.sin(x - shift) * Math.cos(z + shift) * 0.2,
      });
      const [x, z] = [shift + 100.001, 100.001 - shift];
      box.position.set(x + 0.5, 0.5, z);
      const at = await show(terrain, { x, y: 0, z, yaw: 25, pitch: 35, distance: 3 });
      expect(difference(at(x + 0.5, z, 0.5), BLUE)).to.be.below(3);
      pictures.push(at.pixels);
    }
    expect(difference(...pictures)).to.be.below(3);
    box.position.y = -0.6;
    view.requestFrame();
    expect(
      isGreen((await photograph(view))(box.position.x, box.position.z, -0.6)),
      'the ground hides what is under it',
    ).to.be.true;
    box.dispose();
  });

  it('counts no thumbnail as part of a frame', async () => {
    await show(land(), { ...ABOVE, pitch: 8, y: 20, distance: 100 });
    const { drawCalls, triangles } = view.statistics();
    expect(triangles).to.be.above(0);
    await view.thumbnail(64, 40);
    expect(view.statistics()).to.include({ drawCalls, triangles });
  });

  it('makes a thumbnail without marks', async () => {
    await show(land(), { ...ABOVE, pitch: 8, y: 20, distance: 100 });
    view.setDrape('red', { bounds: ALL, image: image(1, RED) });
    const bitmap = await createImageBitmap(await view.thumbnail(64, 40));
    const pixels = pixelsOf(bitmap);
    expect([bitmap.width, bitmap.height]).to.eql([64, 40]);
    expect(pixels[2], 'sky at the top').to.be.above(180);
    expect(isGreen(pixels.subarray(-4 * 32)), 'grass at the bottom').to.be.true;
    view.setDrape('red', undefined);
  });

  it('recovers from a lost context, with what changed meanwhile', async () => {
    const terrain = land({ height: () => 5 });
    const before = await show(terrain, ABOVE, { sea: true });
    const states = [];
    view.contextChanged.on((state) => states.push(state));
    const extension = view.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    extension.loseContext();
    await until('the context is lost', () => states.length === 1);
    terrain.raise(60, 60, 40, -60);
    await view.settled();
    extension.restoreContext();
    await until('the context is back', () => states.length === 2);
    const after = await photograph(view);
    expect(states).to.eql(['lost', 'restored']);
    expect(difference(after(200, 200), before(200, 200))).to.be.below(3);
    expect([isGreen(before(60, 60)), isGreen(after(60, 60))]).to.eql([true, false]);
  });

  it('tints an edit in its author’s colour, and then fades', async () => {
    const plain = await show(land());
    const tinted = new Promise((resolve) => view.drawn.on(() => resolve(pixelsOf(view.canvas))));
    view.tintEdit({ color: '#ff00ff', radius: 30, points: [[128, 128]] });
    const pixels = await tinted;
    const middle = 4 * ((HEIGHT / 2) * WIDTH + WIDTH / 2);
    expect(pixels[middle + 2]).to.be.above(pixels[middle + 1] + 40);
    await until('the tint has gone', () => difference(pixelsOf(view.canvas), plain.pixels) < 2);
  });
});

describe('the view’s quality', () => {
  it('draws the same land when high as when low', async () => {
    const colors = [];
    for (const quality of ['high', 'low']) {
      const { view, close } = openView(land({ height: (x) => x / 4 - 30 }), { quality });
      view.setEnvironment({ sea: true });
      view.camera.viewpoint = ABOVE;
      const at = await photograph(view);
      colors.push([...at(20, 128), ...at(200, 128)]);
      close();
    }
    expect(difference(...colors)).to.be.below(20);
    expect(isGreen(colors[0].slice(3))).to.be.true;
  });

  it('is low in software, where movement has fewer pixels and ends in a sharp frame', async () => {
    const { view, close } = openView(land(), {});
    await view.settled();
    const widths = [];
    view.drawn.on(() => widths.push(view.canvas.width));
    view.camera.flyTo({ yaw: 90 });
    await view.settled();
    expect(view.statistics().quality).to.equal('low');
    expect([Math.min(...widths) < WIDTH, widths.at(-1)]).to.eql([true, WIDTH]);
    close();
  });
});
