import { choice, withDefault } from '../parameters/index.js';
import { Aspect, Plane } from '../replay/tiles.js';
import { defineTool } from '../tool.js';
import {
  brushAreas,
  brushParameters,
  checkBrush,
  DAB_BYTES,
  dabRuns,
  falloffOf,
  isBasic,
  loadDabs,
  shareOfTheWay,
} from './brush.js';
import { type DabWork, runDabs } from './dabs.js';

/** The kernel works in whole patches of four vertices, so it passes over a rim that it leaves unchanged. */
const KERNEL_RIM = 8;

const workOf = (strength: number, reach: number): DabWork => ({
  planes: [Plane.heights],
  strength,
  reach,
  start(sheet) {
    const [means, spare] = [sheet.scratch(), reach > 1 ? sheet.scratch() : 0];
    return () => {
      sheet.kernels.findMeans(means, spare, reach);
      sheet.kernels.drawToward(means, 0, true, true);
    };
  },
});

export const smooth = defineTool({
  name: 'smooth',
  description: 'Draws each vertex toward the mean of the ground around it.',
  parameters: {
    power: shareOfTheWay,
    reach: withDefault(
      choice('How many cells around a vertex count. 1 is its four neighbours.', [1, 2, 4, 8, 16, 32, 64]),
      1,
    ),
    ...brushParameters,
  },
  example: {
    tool: 'smooth',
    inner: 40,
    outer: 60,
    power: 1,
    points: [
      [64, 64],
      [128, 128],
    ],
  },
  check: (values) => checkBrush(values, { cost: values.reach > 1 ? 4 : 1, margin: values.reach }),
  land: {
    areas: brushAreas,
    margin: ({ reach }) => reach,
    changes: Aspect.shape,
    dabwise: true,
    apply(canvas, values) {
      const { runtime } = canvas;
      const { reach, outer, power, points, falloff } = values;
      if (!isBasic(values)) return runDabs(canvas, values, workOf(power, reach));
      const { edge, slope } = falloffOf(values);
      const dabs = loadDabs(runtime, values, power);
      for (const { first, count, bounds } of dabRuns(points, outer + reach + KERNEL_RIM)) {
        runtime.withScratch(() => {
          const window = canvas.read(bounds);
          const { address, width, height } = window;
          const next = runtime.scratch(4 * width * height);
          const spare = reach > 1 ? runtime.scratch(4 * width * height) : 0;
          const grids = [address, next, spare, width, height, bounds.minX, bounds.minZ] as const;
          runtime.kernels.smoothWindow(
            ...grids,
            dabs + first * DAB_BYTES,
            count,
            edge,
            slope,
            falloff === 'smooth',
            reach,
          );
          canvas.write(window);
        });
      }
    },
  },
});
