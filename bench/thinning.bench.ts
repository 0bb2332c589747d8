/** Our mesh thinning beside @mapbox/martini, at the same largest error as measured on every vertex. */
import Martini from '@mapbox/martini';
import { thin } from '../src/formats/export/mesh/thin.js';
import { median, report, timed } from './support/measure.js';
import { mountains } from './support/mountains.js';

const SIDE = 1025;
const CHUNK = 513;
const values = mountains(SIDE).map((height) => 400 * height);

/** The largest vertical distance from a mesh to a vertex of the grid. */
function errorOf({ points, indices, x: west = 0, z: north = 0 }) {
  let worst = 0;
  for (let t = 0; t < indices.length; t += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => [
      west + points[2 * indices[t + k]],
      north + points[2 * indices[t + k] + 1],
    ]);
    const side = (p, q, x, z) => (q[1] - p[1]) * (x - p[0]) - (q[0] - p[0]) * (z - p[1]);
    const [whole, ha, hb, hc] = [side(a, b, ...c), ...[a, b, c].map(([x, z]) => values[z * SIDE + x])];
    for (let z = Math.min(a[1], b[1], c[1]); z <= Math.max(a[1], b[1], c[1]); z++) {
      for (let x = Math.min(a[0], b[0], c[0]); x <= Math.max(a[0], b[0], c[0]); x++) {
        const [u, v, w] = [side(b, c, x, z) / whole, side(c, a, x, z) / whole, side(a, b, x, z) / whole];
        if (u >= 0 && v >= 0 && w >= 0)
          worst = Math.max(worst, Math.abs(u * ha + v * hb + w * hc - values[z * SIDE + x]));
      }
    }
  }
  return worst;
}

const ours = (error) =>
  [0, CHUNK - 1].flatMap((z) =>
    [0, CHUNK - 1].map((x) => ({
      x,
      z,
      ...thin({ width: SIDE, height: SIDE, values }, { x, z, width: CHUNK, height: CHUNK }, error),
    })),
  );

const martini = new Martini(SIDE);

function martinis(error) {
  const { vertices, triangles } = martini.createTile(values).getMesh(error);
  return [{ points: vertices, indices: triangles }];
}

async function measure(name, make, asked) {
  const meshes = make(asked);
  const times = [];
  for (let run = 0; run < 3; run++) times.push(await timed(() => make(asked)));
  const triangles = meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const error = Math.max(...meshes.map(errorOf));
  report(
    `${name}, asked for ${asked.toFixed(3)} m`,
    `${error.toFixed(3)} m, ${triangles} triangles, ${median(times).toFixed(0)} ms`,
  );
  return { error, triangles, ms: median(times) };
}

// Martini's setting is no bound, so ours is asked for the error that Martini's mesh really has.
for (const asked of [0.25, 1, 4]) {
  const theirs = await measure('Martini', martinis, asked);
  const own = await measure('ours', ours, theirs.error);
  report(
    'ours / Martini',
    `${(own.triangles / theirs.triangles).toFixed(2)} of the triangles, ${(own.ms / theirs.ms).toFixed(1)} of the time`,
  );
}
