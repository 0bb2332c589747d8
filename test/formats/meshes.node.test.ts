import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { decode } from 'fast-png';
import validator from 'gltf-validator';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { groundIn, isOpen } from '../../src/formats/export/export-grid.js';
import { exportFrameOf } from '../../src/formats/export/frame.js';
import { chunksOf, openChunk } from '../../src/formats/export/mesh/chunks.js';
import { addPrimitive, gltfIo, newDocument } from '../../src/formats/export/mesh/models.js';
import { channelsOf } from '../../src/terrain/paint/layers.js';
import { needs, startProgram } from '../support/server.js';
import { until } from '../support/until.js';
import {
  allNear,
  cutHole,
  exported,
  letterLevel,
  near,
  paintLayer,
  PROBES,
  run,
  scratch,
} from './fixtures.js';

const SLAB = {
  positions: [-4, 0, -4, -4, 0, 12, 12, 0, -4],
  normals: [0, 1, 0, 0, 1, 0, 0, 1, 0],
  indices: [0, 1, 2],
};
/** A quarter turn that takes east to north. */
const QUARTER = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

/** A slab 3 m above its model's origin, with a material that needs an extension. */
function slabGlb() {
  const document = newDocument();
  const material = document.createMaterial('Paint');
  material.setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
  const primitive = addPrimitive(document, { POSITION: SLAB.positions }, SLAB.indices).setMaterial(material);
  const node = document
    .createNode('Roof')
    .setTranslation([0, 3, 0])
    .setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().getDefaultScene().addChild(node);
  return gltfIo().writeBinary(document);
}

async function furnishedLevel() {
  const scene = await letterLevel();
  cutHole(scene, [10, 20, 13, 21]);
  paintLayer(scene, [300, 20, 320, 40], 5, 255);
  const placed = (id, position) => ({ id, position, rotation: QUARTER });
  return {
    ...scene,
    sea: true,
    seaLevel: -5,
    models: new Map([
      ['a', { name: 'Old hut.glb', glb: await slabGlb() }],
      ['b', { name: 'slab', mesh: { ...SLAB, colors: SLAB.normals } }],
    ]),
    objects: [
      { ...placed('1', [60, 7, 300]), model: 'a', scale: [1, 2, 1] },
      { ...placed('2', [60, 0, 400]), model: 'a', scale: [1, 1, 1] },
      { ...placed('3', [100, 5, 480]), model: 'b', scale: [1, 1, 1] },
    ],
    markers: [
      { ...placed('4', [540, 45.5, 100]), name: 'spawn', properties: { team: 'red' }, private: false },
      { ...placed('5', [10, 0, 10]), name: 'gem-noimp', properties: {}, private: true },
    ],
    hexes: { size: 8, step: 1.5, orientation: 'pointy', cells: [{ q: 2, r: 1, level: 4, x: 34, z: 12 }] },
  };
}

/** Calls `visit(x, z, height)` for each grid vertex in or on each triangle, and returns twice the area covered. */
function rasterise(positions, indices, cell, visit) {
  let area = 0;
  for (let t = 0; t < indices.length; t += 3) {
    const [a, b, c] = [0, 1, 2].map((k) =>
      [0, 1, 2].map((axis) => positions[3 * indices[t + k] + axis] / (axis === 1 ? 1 : cell)),
    );
    const side = (p, q, x, z) => (q[2] - p[2]) * (x - p[0]) - (q[0] - p[0]) * (z - p[2]);
    const whole = side(a, b, c[0], c[2]);
    assert.ok(whole > 0, 'every triangle faces up');
    area += whole;
    for (let z = Math.min(a[2], b[2], c[2]); z <= Math.max(a[2], b[2], c[2]); z++) {
      for (let x = Math.min(a[0], b[0], c[0]); x <= Math.max(a[0], b[0], c[0]); x++) {
        const [u, v, w] = [side(b, c, x, z), side(c, a, x, z), side(a, b, x, z)];
        if (u >= 0 && v >= 0 && w >= 0) visit(x, z, (u * a[1] + v * b[1] + w * c[1]) / whole);
      }
    }
  }
  return area;
}

describe('thinning', () => {
  let frame;
  before(async () => {
    // The region spans four chunks, an absent block and holes that touch the chunks' borders.
    const world = new LiveWorld(WorldDoc.create({ blocks: [6, 6], preset: 'island', seed: 3 }));
    await world.apply({ tool: 'remove-block', block: [4, 3] });
    const region = [400, 420, 600, 580];
    const scene = await exportSceneOf(world, region);
    scene.blocks = scene.blocks.filter(([x, z]) => x >= 2 && z >= 2);
    for (const cells of [
      [505, 540, 520, 544],
      [470, 510, 472, 511],
      [450, 450, 450, 450],
    ])
      cutHole(scene, cells);
    frame = exportFrameOf(scene, { region });
  });

  for (const error of [0, 0.05, 1]) {
    it(`stays within ${error} m, with no crack, and leaves out exactly the holes`, async () => {
      const { minX, minZ } = frame.bounds;
      const grid = groundIn(frame.scene, frame.bounds);
      const meshed = new Float64Array(grid.values.length).fill(NaN);
      let [area, triangles] = [0, 0];
      assert.equal(chunksOf(frame).length, 3);
      for (const chunk of chunksOf(frame)) {
        const { positions, indices } = await openChunk(frame, chunk).mesh(error);
        triangles += indices.length / 3;
        area += rasterise(positions, indices, 1, (x, z, height) => {
          const index = (z - minZ) * grid.width + x - minX;
          if (!(Math.abs(height - grid.values[index]) <= error + 1e-5))
            assert.fail(`${x},${z} is too far off`);
          if (Math.abs(height - meshed[index]) > 1e-6) assert.fail(`there is a crack at ${x},${z}`);
          meshed[index] = height;
        });
      }
      const solid = grid.values.filter(
        (_, i) => !isOpen(grid, i % grid.width, Math.floor(i / grid.width)),
      ).length;
      assert.equal(area, 2 * solid);
      assert.ok(
        error === 0 ? triangles === 2 * solid : triangles < solid,
        `${triangles} triangles for ${solid} cells`,
      );
    });
  }
});

const godotProbe = (places) => `extends SceneTree
var frames = 0
func _initialize():
	root.add_child(load("res://terrain.glb").instance())
func _iteration(_delta):
	frames += 1
	if frames < 3:
		return false
	var heights = []
	for place in ${JSON.stringify(places)}:
		var hit = root.world.direct_space_state.intersect_ray(Vector3(place[0], 99, place[1]), Vector3(place[0], -99, place[1]))
		heights.append(hit.position.y if hit else null)
	var markers = []
	for node in root.find_node("Markers", true, false).get_children():
		var at = node.global_transform.origin
		markers.append([node.name, at.x, at.y, at.z])
	print("RESULT ", to_json({"heights": heights, "markers": markers}))
	return true
`;

describe('a level as a GLB', () => {
  let scene, godot, gltf;
  before(async () => {
    scene = await furnishedLevel();
    [godot, gltf] = [await exported(scene, 'godot'), await exported(scene, 'gltf', { collisionError: 1 })];
  });

  it('passes the Khronos validator, as do the models of other presets', async () => {
    const { files } = await exported(scene, 'blocks');
    const glbs = [...godot.files, ...gltf.files, ...files].filter(({ name }) => name.endsWith('.glb'));
    assert.deepEqual(
      glbs.slice(2).map(({ name }) => name),
      ['models/Old_hut.glb', 'models/slab.glb'],
    );
    for (const { bytes } of glbs) {
      const { issues } = await validator.validateBytes(bytes);
      assert.deepEqual(
        issues.messages.filter(({ severity }) => severity < 2),
        [],
      );
    }
  });

  it('has colours, shared models, markers with properties and a coarser collision mesh', async () => {
    const root = (await gltfIo().readBinary(gltf.files[0].bytes)).getRoot();
    const node = (name) => root.listNodes().find((each) => each.getName() === name);
    const [land, collision] = ['Terrain_0_0', 'Collision_0_0'].map(
      (name) => node(name).getMesh().listPrimitives()[0],
    );
    assert.ok(collision.getIndices().getCount() < land.getIndices().getCount() / 2);
    const { data, width } = decode(land.getMaterial().getBaseColorTexture().getImage());
    allNear([...data.subarray(3 * (60 * width + 620)).subarray(0, 3)], channelsOf(scene.layers[5].color), 8);
    const [x, , z] = land.getAttribute('POSITION').getElement(7, []);
    allNear(
      land.getAttribute('TEXCOORD_0').getElement(7, []),
      [(x / 2 + 0.5) / 385, (z / 2 + 0.5) / 257],
      1e-6,
    );
    assert.equal(node('Old_hut_mesh0').getMesh(), node('Old_hut_2_mesh0').getMesh());
    assert.ok(
      node('Old_hut_mesh0').getMesh().listPrimitives()[0].getMaterial().getExtension('KHR_materials_unlit'),
    );
    assert.deepEqual(
      [node('spawn').getTranslation(), node('spawn').getExtras()],
      [[540, 45.5, 100], { team: 'red' }],
    );
    assert.equal(node('Sea').getMesh().listPrimitives()[0].getAttribute('POSITION').getMax([])[1], -5);
  });

  it('shows the letter F to assimp, as GLB and as OBJ', needs('assimp'), async () => {
    const plain = await letterLevel();
    for (const format of ['glb', 'obj']) {
      const out = join(scratch(), 'mesh.stl');
      run('assimp', 'export', (await exported(plain, format)).path(`terrain.${format}`), out, '-ptv');
      const positions = [...readFileSync(out, 'utf8').matchAll(/vertex (.*)/g)].flatMap(([, xyz]) =>
        xyz.trim().split(' ').map(Number),
      );
      const heights = new Float32Array(385 * 257).fill(NaN);
      rasterise(
        positions,
        [...Array(positions.length / 3).keys()],
        2,
        (x, z, height) => (heights[z * 385 + x] = height),
      );
      assert.ok(!heights.includes(NaN));
      for (const [x, z, height] of PROBES)
        near(heights[(z / 2) * 385 + x / 2], height, 0.101, `${format} at ${x},${z}`);
    }
  });

  it(
    'is imported by Godot, where rays hit the letter and the objects and pass through the hole',
    needs('godot3-server'),
    async () => {
      const { folder, path } = godot;
      const places = [...PROBES, [58, 292, 13], [58, 392, 3], [98, 472, 5], [58, 308, 0], [24, 42, null]];
      writeFileSync(path('project.godot'), 'config_version=4\n');
      writeFileSync(path('probe.gd'), godotProbe(places.map(([x, z]) => [x + 0.1, z + 0.2])));
      const env = { PATH: process.env.PATH, HOME: scratch() };
      // The editor imports what is in the project as it opens, and writes the checksum file last.
      const editor = startProgram('godot3-server', ['--path', folder, '--editor'], { env });
      const isImported = () =>
        existsSync(path('.import')) && readdirSync(path('.import')).some((name) => name.endsWith('.md5'));
      await until('Godot has imported the level', isImported).finally(() => editor.close('SIGKILL'));
      const game = startProgram('godot3-server', ['--path', folder, '--script', 'probe.gd'], { env });
      const [, result] = await game.prints(/RESULT (.*)\n/).finally(() => game.close('SIGKILL'));
      const { heights, markers } = JSON.parse(result);
      places.forEach(([x, z, height], i) =>
        height === null
          ? assert.equal(heights[i], null)
          : near(heights[i] ?? NaN, height, 0.15, `the hit at ${x},${z}`),
      );
      assert.deepEqual(markers, [
        ['spawn', 540, 45.5, 100],
        ['gem noimp', 10, 0, 10],
      ]);
    },
  );
});

describe("things on the land, in an engine's axes", () => {
  const turned = ([x, y, z, w], [a, b, c]) => {
    const [tx, ty, tz] = [2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a)];
    return [a + w * tx + y * tz - z * ty, b + w * ty + z * tx - x * tz, c + w * tz + x * ty - y * tx];
  };
  const cases = {
    // `ofModel` is what the engine's glTF importer does to a model's own coordinates.
    unity: { place: ([x, y, z]) => [x, y, -z], ofModel: ([x, y, z]) => [-x, y, z] },
    unreal: {
      place: ([x, y, z]) => [100 * x, 100 * z, 100 * y],
      ofModel: ([x, y, z]) => [100 * x, 100 * z, 100 * y],
    },
    hterrain: { place: (point) => point, ofModel: (point) => point },
  };
  for (const [preset, { place, ofModel }] of Object.entries(cases)) {
    it(`puts each point of a tilted, stretched model where it belongs in ${preset}`, async () => {
      const scene = await furnishedLevel();
      const rotation = [0.1, 0.7, -0.5, 0.5];
      scene.objects = [{ id: '1', model: 'a', position: [60, 7, 300], rotation, scale: [1, 2, 3] }];
      scene.markers[0].rotation = rotation;
      const { json } = await exported(scene, preset, { origin: [50, 100], region: [0, 0, 560, 320] });
      const [[object], [marker]] = [json.objects, json.markers];
      const corner = [1, 5, -2];
      const inWorld = turned(rotation, [1, 10, -6]).map((part, axis) => part + [10, 7, 200][axis]);
      const inEngine = turned(
        object.rotation,
        ofModel(corner).map((part, axis) => part * object.scale[axis]),
      );
      allNear(
        inEngine.map((part, axis) => part + object.position[axis]),
        place(inWorld),
        0.01,
      );
      allNear(turned(marker.rotation, place(corner)), place(turned(rotation, corner)), 0.01);
      allNear(marker.position, place([490, 45.5, 0]), 0);
      assert.deepEqual(json.hexes.cells, [{ q: 2, r: 1, level: 4, position: place([-16, 6, -88]) }]);
      assert.deepEqual([object.model, json.seaLevel], ['models/Old_hut.glb', -5]);
    });
  }
});
