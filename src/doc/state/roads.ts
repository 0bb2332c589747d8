import { MaskShape } from '../../terrain/area/index.js';
import type { CourseStretch } from '../../terrain/stretches.js';
import { courseOf, road } from '../../terrain/tools/paths.js';
import { imagesOf } from '../../terrain/tools/strip.js';
import type { LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import { splinesOf } from './curves.js';

/** The ground that the roads take up, painted or not, with their mirror images and without their shoulders. */
export const roadStretchesOf = (log: EditLog, filter?: LogFilter): CourseStretch[] =>
  splinesOf(log, road, filter).flatMap(({ values, mask }) => {
    const shape = mask && new MaskShape(mask);
    return imagesOf(courseOf(values), values.mirror)
      .flatMap((course) =>
        course.slice(1).map((to, index) => ({ from: course[index], to, halfWidth: values.width / 2 })),
      )
      .filter(({ to }) => shape?.allows(to.x, to.z) ?? true);
  });
