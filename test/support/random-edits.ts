/** Random edits of any tool, made from its parameters' descriptions and its example. */
import { InputError } from '../../src/base/input-error.js';
import { isCarryingTool } from '../../src/doc/kinds/areas.js';
import { builtInKinds, describeTools } from '../../src/doc/kinds/index.js';
import { splinesOf } from '../../src/doc/state/curves.js';
import { roadDetailsTool } from '../../src/objects/zones/tools.js';
import { areaParameter, parseArea } from '../../src/terrain/area/index.js';
import { road } from '../../src/terrain/tools/paths.js';
import { encodeCutting, FULL_WEIGHT } from '../../src/terrain/clip/cutting.js';

/** These change nothing that shows, so the product gives them no example. */
const UNSEEN_EXAMPLES = [
  { tool: 'group', id: 'keep', name: 'Keep', add: ['object:tower', 'marker:start'] },
  {
    tool: 'lock',
    id: 'arena',
    name: 'Arena',
    outline: [
      [20, 20],
      [100, 20],
      [100, 100],
      [20, 100],
    ],
  },
];

/** The tools of which random edits can be made. */
export const drawnTools = [
  ...describeTools(),
  ...UNSEEN_EXAMPLES.map((example) => ({
    name: example.tool,
    parameters: builtInKinds.scriptTools.get(example.tool).codec.info.fields,
    example,
  })),
];

/** Edits fall on a 2x2 world and the ring of blocks around it. */
const position = (random) => [random.between(-30, 286), random.between(-30, 286)];

function drag(random, count) {
  let [x, z] = position(random);
  const hasPressure = random.chance(0.3);
  return Array.from({ length: count }, () => {
    x += random.between(-9, 9);
    z += random.between(-9, 9);
    return hasPressure ? [x, z, random.next()] : [x, z];
  });
}

/** A star around a place, so that it never crosses itself. */
export function randomOutline(random, count = random.integer(3, 9)) {
  const [x, z] = position(random);
  return Array.from({ length: count }, (_, index) => {
    const [angle, radius] = [
      (2 * Math.PI * (index + random.between(0, 0.4))) / count,
      random.between(15, 70),
    ];
    return [x + radius * Math.cos(angle), z + radius * Math.sin(angle)];
  });
}

/** An area with a random feather, parts and inversion. */
export function randomArea(random) {
  for (;;) {
    try {
      const { fields } = areaParameter('').info;
      return parseArea(randomFields(random, fields, { outline: [] }), 1);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** Sizes stay near the example's, so that the edits overlap and stay quick. */
function near(random, { min, max }, example, typical) {
  const scale = typeof example === 'number' && example !== 0 ? Math.abs(example) : typical;
  return random.between(Math.max(min, -2 * scale), Math.max(min, Math.min(max, 2 * scale)));
}

function randomValue(random, info, example) {
  const count = (most) => random.integer(info.min, Math.max(info.min, Math.min(info.max, most)));
  switch (info.type) {
    case 'number':
      return near(random, info, example ?? info.default, 20);
    case 'integer':
      return Math.round(near(random, info, example ?? info.default, 20));
    case 'length':
      return Math.max(info.min, Math.min(40, near(random, info, example ?? info.default, 12)));
    case 'height':
      return random.chance(0.03) ? random.between(info.min, info.max) : random.between(-40, 40);
    case 'boolean':
      return random.chance(0.3);
    case 'choice':
      return random.chance(0.4) ? info.options[0] : random.pick(info.options);
    case 'block':
      return [random.integer(-1, 2), random.integer(-1, 2)];
    case 'hexagon':
      return [random.integer(-5, 12), random.integer(-1, 15)];
    case 'point':
      return position(random);
    case 'points':
      return drag(random, count(8));
    case 'outline':
      return randomOutline(random);
    case 'list':
      return Array.from({ length: count(4) }, () => randomValue(random, info.of, example?.[0]));
    case 'record':
      return randomFields(random, info.fields, example ?? {});
    default:
      return example ?? info.default;
  }
}

function randomFields(random, fields, example) {
  const isGiven = ([name, info]) =>
    !info.optional || name in example || (info.type !== 'asset' && random.chance(0.25));
  return Object.fromEntries(
    Object.entries(fields)
      .filter(isGiven)
      .map(([name, info]) => [name, randomValue(random, info, example[name])]),
  );
}

/** They name a road of this world, so they have no example. Without a road, one is made instead. */
function randomRoadDetails(random, doc) {
  const standing = random.pick(splinesOf(doc.log, road));
  if (!standing) return randomContent(random, doc, 'road');
  const { fields } = roadDetailsTool.codec.info;
  const example = { road: standing.stroke, name: 'Mall', model: random.pick(['fence', 'lamp', 'none']) };
  return doc.content(roadDetailsTool, randomFields(random, fields, example));
}

/** A made-up piece of ground among the document's assets, as the edits that move an area carry. */
function randomGround(random, doc) {
  const [columns, rows] = [random.integer(1, 50), random.integer(1, 50)];
  const plane = (most) => new Int32Array(columns * rows).map(() => random.integer(0, most));
  const perhaps = (most) => (random.chance(0.6) ? plane(most) : undefined);
  const cutting = {
    ...{ columns, rows, weights: plane(2).map((share) => (share * FULL_WEIGHT) / 2) },
    ...{ heights: perhaps(99_999), rises: perhaps(999), holes: perhaps(1) },
    paint: random.chance(0.6) ? Array.from({ length: 8 }, () => perhaps(31)) : undefined,
  };
  const corner = position(random).map(Math.round);
  return { asset: doc.assets.add(encodeCutting(cutting)), corner, size: [columns, rows], pivot: corner };
}

/** The fields of an edit of the named tool, as a script would give them. They may be invalid. */
export function randomRequest(random, name) {
  const { parameters, example } = drawnTools.find((tool) => tool.name === name);
  const given = Object.fromEntries(Object.entries(parameters).filter(([field]) => field !== 'ground'));
  const fields = { tool: name, ...randomFields(random, given, example) };
  return parameters.by?.type === 'point'
    ? { ...fields, by: position(random).map((at) => (at - 128) / 2) }
    : fields;
}

/** A valid edit of the named tool, as content for `doc`. It leaves nothing to the ground. */
export function randomContent(random, doc, name) {
  if (name === roadDetailsTool.name) return randomRoadDetails(random, doc);
  const { parameters, example } = drawnTools.find((tool) => tool.name === name);
  let refusal;
  for (let attempt = 0; attempt < 200; attempt++) {
    try {
      const isCarrying = isCarryingTool(doc.log.registry.scriptTools.get(name));
      const fields = isCarrying
        ? { ...randomRequest(random, name), ground: randomGround(random, doc) }
        : { tool: name, ...randomFields(random, parameters, example) };
      const parsed = doc.parse(fields);
      const [content] = 'outline' in parameters ? doc.prepared([parsed]) : [parsed];
      // A forest needs gentle ground.
      const ground = () => random.integer(-20, 20) / (name === 'plant-area' ? 64 : 1);
      const values = content.kind.completion?.(content.values)?.(ground, 1, {
        weightsAt: () => Uint8Array.from({ length: 8 }, () => random.integer(0, 64)),
        isByRoad: () => random.chance(0.2),
        isUnderWater: () => random.chance(0.2),
        isByObject: () => random.chance(0.2),
        courses: () => [{ from: { x: 40, z: 0 }, to: { x: random.between(0, 256), z: 256 }, halfWidth: 3 }],
      });
      return values ? { ...content, values } : content;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error;
    }
  }
  throw new InputError(`The generator finds no valid edit of ${name}: ${refusal.message}`);
}
