/** What `terrain.json` says in every preset: the sea, the sun, the layers, and all that stands on the land. */
import { notADevice } from '../../base/file-names.js';
import type { ExportScene, EngineVector, SceneWater } from '../export-scene.js';
import { jsonFile, type NamedFile, textFile } from '../files.js';
import { LongList } from '../long-json.js';
import { DESCRIPTION_NAME, STEPS_NAME } from '../read/own-export.js';
import { type Axes, roundedAll } from './axes.js';
import { type ExportFrame, regionOf } from './frame.js';
import { fileHashOf, memoized } from './memo.js';
import type { Export, Preset } from './options.js';
import { describeZones } from './zones.js';

/** Safe as a file's or a node's name on every system and in every engine. */
export const safeName = (name: string): string =>
  name.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\W+/g, '_').replace(/^_|_$/g, '').slice(0, 48);

/** Returns a function that numbers each name it has seen before, ignoring case. */
export function uniqueNames(): (name: string) => string {
  const counts = new Map<string, number>();
  const unique = (name: string): string => {
    const count = (counts.get(name.toLowerCase()) ?? 0) + 1;
    counts.set(name.toLowerCase(), count);
    return count === 1 ? name : unique(`${name}_${count}`);
  };
  return unique;
}

/** A name for each model that an object uses, by the model's key. */
export function modelNames({ objects, models }: ExportScene): Map<string, string> {
  const unique = uniqueNames();
  const keys = [...new Set(objects.map(({ model }) => model))].sort();
  const nameOf = (key: string) =>
    safeName(models.get(key)?.name.replace(/\.(glb|gltf|zip)$/i, '') ?? '') || 'model';
  return new Map(keys.map((key) => [key, unique(notADevice(nameOf(key), '_model'))]));
}

/** A name for the mesh of each lake and river, which no model has. */
export function waterNames(scene: ExportScene): Map<SceneWater, string> {
  const unique = uniqueNames();
  for (const name of modelNames(scene).values()) unique(name);
  return new Map(scene.water.map((body) => [body, unique(`Water_${safeName(body.name) || body.kind}`)]));
}

export const fromOrigin = ({ origin }: ExportFrame, [x, y, z]: EngineVector): EngineVector => [
  x - origin[0],
  y,
  z - origin[1],
];

const modelPath = (name: string) => `models/${name}.glb`;

export function describeScene(
  frame: ExportFrame,
  axes: Axes,
  modelReference = modelPath,
  objects = frame.scene.objects,
) {
  const { scene } = frame;
  const place = (position: EngineVector) => roundedAll(axes.position(fromOrigin(frame, position)));
  const names = modelNames(scene);
  return {
    name: scene.name,
    axes: axes.description,
    origin: frame.origin,
    region: regionOf(frame.bounds, scene.cell),
    sea: scene.sea,
    seaLevel: scene.seaLevel,
    sun: { azimuth: scene.sunAzimuth, elevation: scene.sunElevation },
    mood: scene.mood,
    layers: scene.layers,
    texturing: scene.texturing,
    markers: scene.markers.map((marker) => ({
      ...marker,
      position: place(marker.position),
      rotation: roundedAll(axes.rotation(marker.rotation), 6),
    })),
    objects: LongList.mapping(objects, ({ model, position, rotation, scale, scattered, ...object }) => ({
      ...object,
      ...(scattered && { scattered }),
      model: modelReference(names.get(model)!),
      position: place(position),
      rotation: roundedAll((axes.modelRotation ?? axes.rotation)(rotation), 6),
      scale: roundedAll(axes.scale(scale)),
    })),
    waterLook: scene.waterLook,
    water: [...waterNames(scene)].map(([{ look, ...body }, name]) => ({
      ...body,
      ...(body.kind === 'river' && { points: body.points.map(place), course: body.course.map(place) }),
      ...look,
      mesh: modelReference(name),
      rotation: roundedAll((axes.modelRotation ?? axes.rotation)([0, 0, 0, 1])),
    })),
    ...describeZones(scene, place),
    hexes: scene.hexes && {
      ...scene.hexes,
      cells: scene.hexes.cells.map(({ x, z, ...cell }) => ({
        ...cell,
        position: place([x, cell.level * scene.hexes!.step, z]),
      })),
    },
  };
}

/** The objects' models, and the meshes of the lakes and rivers. */
export async function modelFiles(frame: ExportFrame): Promise<NamedFile[]> {
  const { scene } = frame;
  const files: NamedFile[] = [];
  for (const [key, name] of modelNames(scene)) {
    const { modelGlb } = await import('./mesh/models.js');
    const model = scene.models.get(key)!;
    files.push({
      name: modelPath(name),
      bytes: await memoized(model, 'glb', undefined, () => modelGlb(model)),
    });
  }
  for (const [body, name] of waterNames(scene)) {
    const { waterGlb } = await import('./mesh/water.js');
    files.push({
      name: modelPath(name),
      bytes: await memoized(body, 'glb', [name, frame.origin, frame.bounds, scene.cell], () =>
        waterGlb(frame, name, body),
      ),
    });
  }
  return files;
}

/** Says nothing about a world that has only the built-in textures. */
function textureSteps({ textures, colorMap }: ExportScene): string[] {
  const layers = `textures/ holds the layers' pictures. ${DESCRIPTION_NAME} gives each layer's metres a repeat and tint.`;
  return [
    ...(textures.some(({ pictures }) => pictures.length > 0) ? [layers] : []),
    ...(colorMap ? [`${DESCRIPTION_NAME} names the colour map, with its corners and its strength.`] : []),
  ];
}

/** The last steps of a preset that leaves placing everything to a program. */
export function contentsSteps({ scene }: ExportFrame, axes: Axes): string[] {
  const sea = Math.max(...axes.position([0, Math.abs(scene.seaLevel), 0])) * Math.sign(scene.seaLevel);
  const hasContents = scene.objects.length + scene.markers.length > 0 || scene.hexes;
  return [
    ...(scene.sea ? [`Put the sea at height ${roundedAll([sea])[0]}.`] : []),
    ...(scene.water.length > 0
      ? [
          `Put each models/Water_….glb at the origin, with the rotation that ${DESCRIPTION_NAME} gives under water.`,
        ]
      : []),
    ...textureSteps(scene),
    ...(hasContents
      ? [`${DESCRIPTION_NAME} lists the objects, markers and hexes (${axes.description}).`]
      : []),
    ...(scene.zones.length + scene.paths.length > 0
      ? [`${DESCRIPTION_NAME} lists the zones and paths (${axes.description}).`]
      : []),
  ];
}

export const numbered = (steps: readonly string[]): string =>
  steps.map((step, i) => `${i + 1}. ${step}`).join('\n');

/** Adds the layers' pictures, the description and the instructions to a preset's files. */
export async function finish(
  frame: ExportFrame,
  preset: Preset,
  files: NamedFile[],
  description: Record<string, unknown> & { readonly layers: readonly object[] },
  steps: string[],
): Promise<Export> {
  const instructions = numbered(steps);
  const textures = await (await import('./textures.js')).exportTextures(frame, preset, description.layers);
  const { namedVersion } = frame.scene;
  const heading = namedVersion === undefined ? '' : `Version ${JSON.stringify(namedVersion)}\n\n`;
  const described = [...files, ...textures.files, textFile(STEPS_NAME, `${heading}${instructions}\n`)];
  return {
    files: [
      ...described,
      jsonFile(DESCRIPTION_NAME, {
        generator: 'terrajam',
        format: 1,
        preset,
        namedVersion,
        ...description,
        ...textures.description,
        files: Object.fromEntries(described.map(({ name, bytes }) => [name, fileHashOf(bytes)])),
      }),
    ],
    instructions,
    warnings: frame.warnings,
  };
}
