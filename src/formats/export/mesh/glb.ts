/** A level that can be played as it is: land with its colours, collision, sea, objects and markers. */
import { type Document, type Node, TextureInfo } from '@gltf-transform/core';
import { UNTINTED } from '../../../objects/types.js';
import { layersFromAfar, type PlacedThing } from '../../export-scene.js';
import type { Progress } from '../../files.js';
import { GLTF_AXES } from '../axes.js';
import { describeScene, fromOrigin, modelNames, uniqueNames, waterNames } from '../contents.js';
import { type ExportFrame, regionOf } from '../frame.js';
import type { ExportOptions } from '../options.js';
import { encodePng } from '../png.js';
import { bakeColours, bakeWeights } from '../surface.js';
import { chunksOf, errorsOf, openChunk } from './chunks.js';
import { addModel, addPrimitive, gltfIo, matte, newDocument, tinted } from './models.js';
import { addWaterMesh, waterMaterial } from './water.js';

/** Godot's importer acts on the end of a node's name. */
const GODOT_HINTS =
  /[-_$](noimp|(conv)?col(only)?|occ(only)?|navmesh|vehicle|wheel|rigid|loop|cycle)(?=\b|[_\d])/gi;

class SceneWriter {
  readonly document: Document = newDocument();
  private readonly gltfScene = this.document.getRoot().getDefaultScene()!;
  private readonly unique = uniqueNames();

  constructor(
    private readonly frame: ExportFrame,
    private readonly isForGodot: boolean,
  ) {
    const { name, sea, seaLevel, sun, hexes } = describeScene(frame, GLTF_AXES);
    this.gltfScene.setName('Level').setExtras({ name, sea, seaLevel, sun, hexes });
  }

  private group(name: string): Node {
    const node = this.document.createNode(this.unique(name));
    this.gltfScene.addChild(node);
    return node;
  }

  private nodeName(name: string): string {
    return this.unique(this.isForGodot ? name.replace(GODOT_HINTS, ' $1') : name);
  }

  private placed(name: string, { position, rotation }: PlacedThing): Node {
    const length = Math.hypot(...rotation);
    const [x, y, z, w] = rotation.map((part) => part / length);
    return this.document
      .createNode(this.nodeName(name))
      .setTranslation([...fromOrigin(this.frame, position)])
      .setRotation([x, y, z, w]);
  }

  addLand(options: ExportOptions, progress: Progress): void {
    const { document, frame } = this;
    const [error, collisionError] = errorsOf(frame, options);
    const [visible, solid] = [this.group('Terrain'), this.group('Collision')];
    // Viewers that know nothing of collision meshes draw nothing of it.
    const invisible = matte(document, 'Collision').setAlphaMode('MASK').setBaseColorFactor([1, 1, 1, 0]);
    const chunks = chunksOf(frame);
    for (const [i, chunk] of chunks.entries()) {
      progress(i / chunks.length, 'Thinning the mesh');
      const { grid, corner, mesh } = openChunk(frame, chunk);
      const { positions, normals, uvs, indices } = mesh(error);
      if (indices.length === 0) continue;
      const name = `Terrain_${chunk.name}`;
      const colours = bakeColours(
        bakeWeights(grid, frame.scene.cell, frame, corner),
        layersFromAfar(frame.scene),
      );
      const texture = document.createTexture(name).setMimeType('image/png');
      const material = matte(document, name).setBaseColorTexture(
        texture.setImage(encodePng(grid.width, grid.height, colours)),
      );
      const { CLAMP_TO_EDGE } = TextureInfo.WrapMode;
      material.getBaseColorTextureInfo()!.setWrapS(CLAMP_TO_EDGE).setWrapT(CLAMP_TO_EDGE);
      const primitive = addPrimitive(
        document,
        { POSITION: positions, NORMAL: normals, TEXCOORD_0: uvs },
        indices,
      );
      visible.addChild(
        document
          .createNode(name)
          .setMesh(document.createMesh(name).addPrimitive(primitive.setMaterial(material))),
      );

      const coarse = collisionError === error ? undefined : mesh(collisionError);
      const collision = coarse
        ? addPrimitive(document, { POSITION: coarse.positions }, coarse.indices)
        : document
            .createPrimitive()
            .setAttribute('POSITION', primitive.getAttribute('POSITION'))
            .setIndices(primitive.getIndices());
      const collisionName = `Collision_${chunk.name}`;
      const collisionMesh = document.createMesh(collisionName).addPrimitive(collision.setMaterial(invisible));
      const node = document.createNode(collisionName + (this.isForGodot ? '-colonly' : ''));
      solid.addChild(node.setMesh(collisionMesh).setExtras({ collision: true }));
    }
  }

  addSea(): void {
    const { document, frame } = this;
    const [west, north, east, south] = regionOf(frame.bounds, frame.scene.cell);
    const corners = [north, south].flatMap((z) =>
      [west, east].map((x) => fromOrigin(frame, [x, frame.scene.seaLevel, z])),
    );
    const attributes = { POSITION: corners.flat(), NORMAL: corners.flatMap(() => [0, 1, 0]) };
    const water = waterMaterial(document, 'Sea', frame.scene.waterLook);
    const primitive = addPrimitive(document, attributes, [0, 2, 3, 0, 3, 1]).setMaterial(water);
    this.group('Sea').setMesh(document.createMesh('Sea').addPrimitive(primitive));
  }

  addWater(): void {
    const { document, frame } = this;
    const group = this.group('Water');
    for (const [body, name] of waterNames(frame.scene)) {
      const node = document
        .createNode(this.nodeName(name))
        .setMesh(addWaterMesh(document, frame, name, body));
      const still = body.kind === 'lake' && { level: body.level, area: body.area };
      group.addChild(node.setExtras({ water: body.kind, name: body.name, ...still, ...body.look }));
    }
  }

  addMarkers(): void {
    const group = this.group('Markers');
    for (const marker of this.frame.scene.markers) {
      group.addChild(this.placed(marker.name || 'Marker', marker).setExtras({ ...marker.properties }));
    }
  }

  async addObjects(): Promise<void> {
    const { scene } = this.frame;
    const group = this.group('Objects');
    for (const [key, modelName] of modelNames(scene)) {
      const plain = await addModel(this.document, scene.models.get(key)!);
      const byColor = new Map([[UNTINTED, plain]]);
      for (const object of scene.objects.filter(({ model }) => model === key)) {
        const { name, color = UNTINTED, solid = true } = object;
        const parts = byColor.get(color) ?? plain.map((part) => tinted(this.document, part, color));
        byColor.set(color, parts);
        const node = this.placed(name || modelName, object).setScale([...object.scale]);
        if (!solid) node.setExtras({ solid });
        for (const [i, { mesh, matrix }] of parts.entries()) {
          const hint = this.isForGodot && solid ? '-col' : '';
          const part = this.document.createNode(`${node.getName()}_mesh${i}${hint}`).setMesh(mesh);
          node.addChild(matrix ? part.setMatrix(matrix) : part);
        }
        group.addChild(node);
      }
    }
  }
}

export async function sceneGlb(
  frame: ExportFrame,
  isForGodot: boolean,
  options: ExportOptions,
  progress: Progress,
) {
  const { sea, markers, objects } = frame.scene;
  const writer = new SceneWriter(frame, isForGodot);
  writer.addLand(options, progress);
  if (sea) writer.addSea();
  if (frame.scene.water.length > 0) writer.addWater();
  if (markers.length > 0) writer.addMarkers();
  if (objects.length > 0) await writer.addObjects();
  return gltfIo().writeBinary(writer.document);
}
