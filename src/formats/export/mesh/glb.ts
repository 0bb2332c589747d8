/** A level that can be played as it is: land with its colours, collision, sea, objects and markers. */
import type { Document, Material, Mesh, Node } from '@gltf-transform/core';
import { entryOf } from '../../../base/collections.js';
import { plantHull } from '../../../objects/built-in.js';
import { isPlant } from '../../../objects/models.js';
import { UNTINTED } from '../../../objects/types.js';
import type { PlacedThing, SceneObject } from '../../export-scene.js';
import type { Progress } from '../../files.js';
import { GLTF_AXES } from '../axes.js';
import { describeScene, fromOrigin, modelNames, uniqueNames, waterNames } from '../contents.js';
import { type ExportFrame, regionOf } from '../frame.js';
import { chunkPicture } from './bake.js';
import { errorsOf, type MeshOptions, textureSizeOf, thinnedChunks } from './chunks.js';
import { addModel, addPrimitive, gltfIo, matte, newDocument, pictured, tinted } from './models.js';
import { type ChildNode, childOf, glbWithObjects, type ObjectNode, type Transform } from './object-nodes.js';
import { addWaterMesh, waterMaterial } from './water.js';

/** Godot's importer acts on the end of a node's name. */
const GODOT_HINTS =
  /[-_$](noimp|(conv)?col(only)?|occ(only)?|navmesh|vehicle|wheel|rigid|loop|cycle)(?=\b|[_\d])/gi;

/** A name in which Godot finds no hint, even after version 3 has dropped some characters or version 4 replaced them. */
function withoutHints(name: string): string {
  const spaced = name.replace(GODOT_HINTS, ' $1');
  const asRead = [spaced.replace(/[^\w -]/g, ''), spaced.replace(/[.:@/"%]/g, '_')];
  return asRead.some((text) => text.search(GODOT_HINTS) >= 0) ? spaced.replace(/[-_$.:@/"%]/g, ' ') : spaced;
}

/** Godot and Blender leave such a name as it is. */
const PLAIN_NAME = /^[\w -]{1,63}$/;
/** Metres. A ray tracer that passes through an invisible mesh also skips whatever lies exactly in it. */
const COLLISION_DROP = 0.002;

class SceneWriter {
  readonly document: Document = newDocument();
  private readonly gltfScene = this.document.getRoot().getDefaultScene()!;
  private readonly unique = uniqueNames();
  private invisibleMaterial?: Material;

  constructor(
    private readonly frame: ExportFrame,
    private readonly isForGodot: boolean,
  ) {
    const { name, sea, seaLevel, sun, hexes } = describeScene(frame, GLTF_AXES);
    this.gltfScene.setName('Level').setExtras({ name, sea, seaLevel, sun, hexes });
  }

  /** For collision meshes. It is blended, because Blender's EEVEE draws a masked one black where it meets the land. */
  private get invisible(): Material {
    return (this.invisibleMaterial ??= matte(this.document, 'Collision')
      .setAlphaMode('BLEND')
      .setBaseColorFactor([1, 1, 1, 0]));
  }

  private group(name: string): Node {
    const node = this.document.createNode(this.unique(name));
    this.gltfScene.addChild(node);
    return node;
  }

  private nodeName(name: string): string {
    return this.unique(this.isForGodot ? withoutHints(name) : name);
  }

  private poseOf({ position, rotation }: PlacedThing): Omit<Transform, 'scale'> {
    const length = Math.hypot(...rotation);
    const [x, y, z, w] = rotation.map((part) => part / length);
    return { translation: [...fromOrigin(this.frame, position)], rotation: [x, y, z, w] };
  }

  private placed(name: string, thing: PlacedThing): Node {
    const { translation, rotation } = this.poseOf(thing);
    return this.document.createNode(this.nodeName(name)).setTranslation(translation).setRotation(rotation);
  }

  async addLand(options: MeshOptions, progress: Progress): Promise<void> {
    const { document, frame } = this;
    const [error, collisionError] = errorsOf(frame, options);
    const [visible, solid] = [this.group('Terrain'), this.group('Collision')];
    solid.setTranslation([0, -COLLISION_DROP, 0]);
    const textureSize = textureSizeOf(frame, options);
    const errors = [...new Set([error, collisionError])];
    for await (const { chunk, meshes, fraction } of thinnedChunks(frame, errors, options)) {
      progress(fraction, 'Thinning and texturing the mesh');
      const [{ positions, normals, uvs, indices }, coarse] = meshes;
      if (indices.length === 0) continue;
      const name = `Terrain_${chunk.name}`;
      const material = pictured(document, name, await chunkPicture(frame, chunk, textureSize));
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

      const collision = coarse
        ? addPrimitive(document, { POSITION: coarse.positions }, coarse.indices)
        : document
            .createPrimitive()
            .setAttribute('POSITION', primitive.getAttribute('POSITION'))
            .setIndices(primitive.getIndices());
      const collisionName = `Collision_${chunk.name}`;
      const collisionMesh = document
        .createMesh(collisionName)
        .addPrimitive(collision.setMaterial(this.invisible));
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
      const { name, properties } = marker;
      const node = this.placed(name || 'Marker', marker);
      const keepsName = node.getName() === name && PLAIN_NAME.test(name);
      group.addChild(node.setExtras({ ...properties, ...(!keepsName && { 'terrajam:name': name }) }));
    }
  }

  /** The invisible meshes that Godot's walkers meet in place of a plant. */
  private addHulls(plant: string): Mesh[] {
    const { document } = this;
    return plantHull(plant).map(({ positions, indices }) => {
      const primitive = addPrimitive(document, { POSITION: positions }, indices);
      return document.createMesh(`${plant}_trunk`).addPrimitive(primitive.setMaterial(this.invisible));
    });
  }

  /** Adds the objects' group and their meshes, and gives the nodes that belong in the group. No node may follow it. */
  async addObjects(): Promise<() => Iterable<ObjectNode>> {
    const { document, isForGodot } = this;
    const { scene } = this.frame;
    this.group('Objects');
    const models: { objects: SceneObject[]; nodeOf: (object: SceneObject) => ObjectNode }[] = [];
    for (const [key, modelName] of modelNames(scene)) {
      const plain = await addModel(document, scene.models.get(key)!);
      const byColor = new Map([[UNTINTED, plain]]);
      const hulls = isForGodot && isPlant(key) ? this.addHulls(key) : [];
      const objects = scene.objects.filter(({ model }) => model === key);
      for (const { color = UNTINTED } of objects)
        entryOf(byColor, color, () => plain.map((part) => tinted(document, part, color)));
      const byLook = new Map<string, ChildNode[]>();
      const childrenOf = ({ color = UNTINTED, solid = true }: SceneObject) =>
        entryOf(byLook, `${color} ${solid}`, () => {
          const hint = isForGodot && solid && !isPlant(key) ? '-col' : '';
          const trunks = (solid ? hulls : []).map((mesh) => ({ suffix: '_trunk-colonly', mesh }));
          return [...byColor.get(color)!.map((part, i) => childOf(part, `_mesh${i}${hint}`)), ...trunks];
        });
      const nodeOf = (object: SceneObject): ObjectNode => ({
        children: childrenOf(object),
        describe: () => ({
          name: this.nodeName(object.name || modelName),
          extras: object.solid === false ? { solid: false } : undefined,
          scale: [...object.scale],
          ...this.poseOf(object),
        }),
      });
      models.push({ objects, nodeOf });
    }
    return function* () {
      for (const { objects, nodeOf } of models) for (const object of objects) yield nodeOf(object);
    };
  }
}

export async function sceneGlb(
  frame: ExportFrame,
  isForGodot: boolean,
  options: MeshOptions & { readonly withoutLand?: boolean },
  progress: Progress,
) {
  const { sea, markers, objects } = frame.scene;
  const writer = new SceneWriter(frame, isForGodot);
  if (!options.withoutLand) await writer.addLand(options, progress);
  if (sea) writer.addSea();
  if (frame.scene.water.length > 0) writer.addWater();
  if (markers.length > 0) writer.addMarkers();
  if (objects.length > 0) return glbWithObjects(writer.document, await writer.addObjects());
  return gltfIo().writeBinary(writer.document);
}
